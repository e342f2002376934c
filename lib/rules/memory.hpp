#pragma once

#include <algorithm>
#include <vector>

#include "machine/mode.hpp"
#include "rules/board.hpp"

namespace reelmath {

struct HeldCell {
  Position position;
  Cell cell;
  auto operator<=>(const HeldCell&) const = default;
};

/// The board's cells that hold one of the symbols, ascending.
std::vector<HeldCell> cells_holding(const SymbolSet& symbols, const Board& board);

/// All that a feature carries from one spin to the next.
struct Memory {
  int spins_left = 0;
  int spins_played = 0;
  Fraction meter = 1;
  std::vector<HeldCell> held;  // ascending by position

  /// The memory at the start of a feature. `trigger` is the unexpanded board that awarded it, if one did.
  static Memory start(const Mode& mode, int spins, const Board* trigger);

  /// Holds the board's sticky cells. Returns whether any is new.
  bool hold(const Mode& mode, const Board& board);
  /// Counts off a spin that awarded `extra_spins` in its own mode. No spins are left once the feature has ended.
  void count_spin(const Mode& mode, int extra_spins, bool added_held, bool all_held);

  auto operator<=>(const Memory&) const = default;
};

/// Adds numbers of spins. Past the limit of a round the sum makes no difference, so it stops short of overflow.
inline int add_spins(int spins, int more) { return std::min(spins + more, 2 * limits::kSpinsInRound); }

/// The meter after it has grown `steps` times, if it is one that grows in this way.
Fraction grown_meter(const Mode& mode, Fraction meter, Meter::Growth growth, int steps = 1);

}  // namespace reelmath
