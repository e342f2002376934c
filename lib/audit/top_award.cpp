#include "audit/top_award.hpp"

#include <fmt/core.h>

namespace reelmath::audit {

std::string row_name(const RuleRow& row) { return row.count ? fmt::format("{} x{}", row.name, *row.count) : row.name; }

std::optional<TopAward> top_award(const Game& game, const Result& result) {
  std::optional<TopAward> top;
  for (const RuleRow& row : result.rules) {
    const Prize& prize = game.prizes()[row.prize];
    const double spins = result.modes[prize.mode.value()].spins_per_round.value;
    if (!game.can_reach(prize.mode) || (result.is_exact() && spins * row.frequency.value == 0)) continue;
    for (std::size_t i = 0; i < prize.pay.values.size(); ++i) {
      const Fraction pay = prize.pay.values[i];
      if (pay == 0 || prize.pay.weights[i] == 0 || (top && pay < top->credits)) continue;
      if (!top || pay > top->credits) top = TopAward{.name = row_name(row), .credits = pay};
      const double scale = spins * prize.pay.weights.probability(i);
      top->per_round.value += scale * row.frequency.value;
      // Adding the errors gives an upper bound, however the rows depend on each other.
      if (const auto error = row.frequency.std_error) {
        top->per_round.std_error = top->per_round.std_error.value_or(0) + scale * *error;
      }
    }
  }
  return top;
}

}  // namespace reelmath::audit
