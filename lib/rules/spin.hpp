#pragma once

#include "rules/boosts.hpp"
#include "rules/events.hpp"
#include "rules/reels.hpp"

namespace reelmath {

/// A spin between two evaluations. `play_spin` takes it from the landing to the last board.
struct SpinState {
  ModeId mode;
  Reels reels;
  Fraction multiplier = 1;
  Fraction meter = 1;
  int evaluation = 0;  // the number of boards before this one

  static SpinState land(const Game& game, ModeId mode, const Memory& memory, Chance& chance);
  /// The last step of `land`: grows a meter that collects symbols.
  void collect_for_meter(const Game& game);

  /// Finds the board's wins and grows the meter. Returns whether the spin tumbles on. The wins have no pay yet.
  bool evaluate(const Game& game, Evaluation& result);
  void tumble(const Game& game, const CellSet& removed, Chance& chance);

  auto operator<=>(const SpinState&) const = default;
};

/// Adds the wins of the scatter rules that have this timing.
void add_scatter_wins(const Game& game, ModeId mode, Timing timing, const Multipliers& multipliers, Evaluation& board);

/// Draws the pay and the award of a win on that evaluation, and returns its amount.
Credits settle(const Game& game, Win& win, int evaluation, Chance& chance);

/// Plays the next spin of a feature, to the memory that it leaves.
Spin play_spin(const Game& game, ModeId mode, const Memory& memory, Chance& chance);

/// Throws the InputError for a spin that is still winning at the limit of evaluations.
[[noreturn]] void throw_endless_tumble(const Mode& mode, const Reels& reels);

}  // namespace reelmath
