#pragma once

#include <cstdint>
#include <vector>

namespace reelmath {

/// A mode's spins in some rounds, and how many of those rounds entered it.
struct ModeCount {
  std::uint64_t spins = 0;
  std::uint64_t entries = 0;
  std::vector<int> rounds;  // those entries, in any order. The mode that starts every round need not list them.
  int last_round = -1;

  void enter(int round) {
    ++entries;
    rounds.push_back(last_round = round);
  }

  /// For rounds that are played one after another.
  void count(int round, std::uint64_t more_spins) {
    spins += more_spins;
    if (last_round != round) enter(round);
  }
};

}  // namespace reelmath
