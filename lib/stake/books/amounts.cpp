#include "stake/books/amounts.hpp"

#include <algorithm>
#include <array>

namespace reelmath::stake {

std::vector<Cents> shown_amounts(const Round& round, const Payouts& payouts) {
  std::vector<Cents> amounts;
  Credits won;
  Cents shown = 0;
  for (const Spin& spin : round.spins) {
    for (const Evaluation& board : spin.evaluations) {
      for (const Win& win : board.wins) {
        won += win.amount;
        shown += amounts.emplace_back(payouts.nearest_cent(std::min(won, round.win)) - shown);
      }
    }
  }
  // A cent at a time, so that no win is taken away whole while a larger is left.
  for (const Cents payout = payouts.of(round.win); shown != payout;) {
    const Cents cent = shown < payout ? 1 : -1;
    *std::ranges::max_element(amounts) += cent;
    shown += cent;
  }
  return amounts;
}

int win_level(Cents amount, WinScale scale, Cents max_win) {
  // Where levels 2 to 9 start in math-sdk's default configuration.
  constexpr std::array<Cents, 8> kOfSpin{10, 100, 200, 500, 1'500, 3'000, 5'000, 10'000};
  constexpr std::array<Cents, 8> kOfFeature{100, 500, 1'000, 2'000, 5'000, 10'000, 50'000, 200'000};
  const std::array<Cents, 8>& starts = scale == WinScale::kSpin ? kOfSpin : kOfFeature;
  return amount >= max_win ? 10 : 1 + static_cast<int>(std::ranges::upper_bound(starts, amount) - starts.begin());
}

}  // namespace reelmath::stake
