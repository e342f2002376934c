#pragma once

#include <cstdint>

#include "support/checked.hpp"

namespace reelmath {

/// How often a prize was won, and the ticks that it paid.
struct PrizeCount {
  std::uint64_t hits = 0;
  Uint128 paid = 0;

  void add(std::uint64_t more_hits, Uint128 more_paid) {
    hits += more_hits;
    paid += more_paid;
  }
};

}  // namespace reelmath
