#pragma once

#include <map>

#include "machine/machine.hpp"

namespace reelmath::tune {

/// The symbols that scatter rules count, unless the rule only pays for many of them, as in a pay-anywhere game.
SymbolSet scatters_of(const Machine& machine);

/// What a strip respects as it stands, which its tuned forms must respect too.
class StripHabits {
 public:
  StripHabits() = default;
  StripHabits(const Strip& strip, int height, const SymbolSet& scatters);

  bool kept_by(const Strip& strip) const;

 private:
  /// Of one symbol's runs of neighbouring stops.
  struct Runs {
    int singles = 0;
    int stacks = 0;
    int full_stacks = 0;  // as tall as the window
    int shortest_stack = 0;
    int closest = 0;  // from the end of one run to the start of the next
  };
  std::map<SymbolId, Runs> runs_of(const Strip& strip) const;
  bool keeps(SymbolId symbol, const Runs& old, const Runs& now, int length) const;

  int height_ = 1;
  SymbolSet scatters_;
  std::map<SymbolId, Runs> runs_;
};

}  // namespace reelmath::tune
