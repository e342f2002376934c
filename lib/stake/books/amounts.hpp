#pragma once

#include "rules/events.hpp"
#include "stake/payouts.hpp"

namespace reelmath::stake {

/// What a book shows for each of a round's wins, in the order of spin, board and win. They add up to its payout: the
/// cap cuts the win that reaches it and those after, and the largest takes up the round's rounding.
std::vector<Cents> shown_amounts(const Round& round, const Payouts& payouts);

/// The scales of `winLevel`.
enum class WinScale { kSpin, kFeature };

/// From 1 to 10, which is for the max win.
int win_level(Cents amount, WinScale scale, Cents max_win);

}  // namespace reelmath::stake
