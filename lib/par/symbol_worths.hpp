#pragma once

#include "solve/calculator.hpp"

namespace reelmath {

/// What one more of each symbol on each reel of a set does to the RTP before any cap, exactly.
struct SymbolWorths {
  /// Every mode that has these reels gets the symbol.
  Indexed<Reel, ReelSource> reels;
  /// For each symbol of the set. None for a reel that is a copy, and where the game could not be played.
  std::map<SymbolId, Indexed<Reel, std::optional<double>>> changes;
};

/// For each distinct reel set that rounds reach. A strip gains a stop, as far as can be from the symbol's others and in
/// no stack; an odds reel gains a hundredth of its weight. None where all that is past the budget.
std::optional<std::vector<SymbolWorths>> symbol_worths(const Game& game, const Calculator& calculator);

}  // namespace reelmath
