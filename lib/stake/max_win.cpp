#include "stake/max_win.hpp"

#include <cmath>

#include "par/top_award.hpp"

namespace reelmath::stake {

Credits win_of(const Game& game, const DistributionRow& row) {
  return Credits(std::llround(row.win * static_cast<double>(game.ticks_per_credit())));
}

std::optional<Credits> practical_max_win(const Game& game, const Result& figures) {
  constexpr double kMostCut = 1e-4;
  if (game.cap()) return std::nullopt;
  const std::vector<DistributionRow>& rows = figures.distribution.value().rows;
  double chance = 0;
  double paid = 0;
  std::size_t row = rows.size();
  while (row > 0 && chance < kRarestMaxWin) {
    --row;
    chance += rows[row].probability;
    paid += rows[row].probability * rows[row].win;
  }
  const bool cuts_little = paid - chance * rows[row].win < kMostCut * game.cost().to_double();
  const Credits most = win_of(game, rows[row]);
  const std::optional<TopAward> top = top_award(game, figures);
  const bool keeps_top_award = !top || top->credits <= game.to_fraction(most);
  return cuts_little && keeps_top_award && row > 0 ? std::optional(most) : std::nullopt;
}

}  // namespace reelmath::stake
