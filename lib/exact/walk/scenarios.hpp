#pragma once

#include <gmpxx.h>

#include <functional>
#include <vector>

#include "exact/budget.hpp"
#include "machine/game.hpp"
#include "rules/board.hpp"

namespace reelmath {

/// One thing that a reel can show.
struct Column {
  std::vector<Cell> cells;  // unexpanded
  std::vector<Cell> shown;
  mpz_class weight;
};

/// A part of a mode's spins in which the reels are independent. What ties reels together is fixed in it: the reel set,
/// the mystery symbols, the source of a twin reel, and the cells that expand onto other reels.
struct Scenario {
  /// A combination's probability is this times the product of its columns' weights.
  mpq_class unit;
  Indexed<Reel, std::vector<Column>> columns;
};

/// Visits scenarios that together are all the spins of a mode without held cells. Values that no rule of the mode reads
/// are hidden.
void for_each_scenario(const Game& game, ModeId mode, Budget& budget,
                       const std::function<void(const Scenario&)>& visit);

}  // namespace reelmath
