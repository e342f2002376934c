#pragma once

#include <optional>

#include "rules/events.hpp"

namespace reelmath {

/// A scatter rule's or a boost's reading of a board.
struct Scattered {
  int count = 0;  // by the measure
  CellSet cells;
  Fraction values;  // the sum over `cells`
};

Scattered count_scattered(const SymbolSet& symbols, const Counting& counting, const Board& board);

/// Whether a prize is a win once its pay is multiplied by the collected values.
inline bool wins_after_collecting(const Prize& prize, Fraction collected) { return prize.award || collected > 0; }

std::optional<Win> scatter_win(const Game& game, ModeId mode, RuleId rule, const Scattered& found);
std::optional<Win> scatter_win(const Game& game, ModeId mode, RuleId rule, const Board& board);

}  // namespace reelmath
