#pragma once

#include "kernel/bytecode/bytecode.hpp"

namespace reelmath {

struct ModeTables;

/// The registers that go back to their starts in one mode. Each costs a pass over the lanes, so one that the mode
/// leaves alone is only set as the mode is entered.
struct Resets {
  struct Starts {
    std::vector<std::pair<bytecode::Register, std::int64_t>> numbers;
    std::vector<bytecode::Register> lists;
  };

  Starts of_mode;
  Starts of_round;
  Starts of_feature;
  Starts of_spin;
  bool counts_spins_played = false;
  /// If not, each spin takes no more than so many steps, and `FeatureKernel::most_spins` keeps a round within its
  /// limit.
  bool counts_steps = false;
  std::int64_t steps = 0;
};

/// The rest of the tables must be there.
Resets resets_of(const Game& game, const ModeTables& tables, const bytecode::Program& program);

}  // namespace reelmath
