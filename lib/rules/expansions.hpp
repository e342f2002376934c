#pragma once

#include <vector>

#include "machine/mode.hpp"
#include "rules/board.hpp"

namespace reelmath {

/// The cells of the board that a source at this position is copied to, before `except` is applied.
std::vector<Position> expansion_targets(const Expansion& expansion, const Board& board, Position source);

/// A copy of the board with the mode's expansions written to it.
Board expand(const Mode& mode, const Board& board);

}  // namespace reelmath
