#pragma once

#include "machine/game.hpp"

namespace reelmath {

/// A number of ticks to the credit in which every win of the machine is whole.
std::int64_t ticks_for_wins(const Machine& machine, const Indexed<PrizeId, Prize>& prizes);

std::int64_t common_denominator(const std::vector<Fraction>& values);

/// What the product of a mode's boost tables can be, with or without those that skip scatter rules.
struct BoostRange {
  std::int64_t denominator = 1;  // a multiple of every product's
  double largest = 1;
};
BoostRange boost_range(const Mode& mode);

}  // namespace reelmath
