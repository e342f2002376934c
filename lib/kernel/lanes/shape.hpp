#pragma once

#include <span>

#include "kernel/lanes/planes.hpp"
#include "machine/game.hpp"
#include "rules/board.hpp"

namespace reelmath {

/// How a mode's window lies in planes: reel by reel, each as tall as the tallest. The cells below a shorter reel hold
/// the `gap` symbol, which no rule matches.
struct Shape {
  Shape(const Game& game, const Mode& mode);

  int cells() const { return reels * rows; }
  int plane(Position at) const { return at.reel.value() * rows + at.row.value(); }
  bool fits_bitboard() const { return Bitboard::fits(reels, rows); }
  template <typename P>
  std::span<P> column(P* planes, Reel reel) const {
    return {planes + reel.value() * rows, static_cast<std::size_t>(rows)};
  }

  /// A table with `byte_of(symbol)` for each of the machine's symbols, and `of_gap` for the gap.
  template <typename ByteOf>
  SymbolTable table(const ByteOf& byte_of, int of_gap = 0) const {
    SymbolTable result{.size = gap + 1};
    for (const SymbolId symbol : Indices<SymbolId>(gap)) {
      result.bytes[symbol.value()] = static_cast<std::uint8_t>(byte_of(symbol));
    }
    result.bytes[gap] = static_cast<std::uint8_t>(of_gap);
    return result;
  }
  /// 1 for the symbols of the set.
  SymbolTable table_of(const SymbolSet& symbols, int of_gap = 0) const {
    return table([&](SymbolId symbol) { return symbols.contains(symbol); }, of_gap);
  }

  int reels;
  int rows = 0;
  std::uint8_t gap;
};

/// The lowest count for which a rule has a prize, if it has any.
std::optional<int> lowest_count(const Game& game, ModeId mode, RuleId rule);

/// Whether the mode tumbles, and has a rule that can win with no cells. A kernel takes that for no win.
bool tumbles_without_cells(const Game& game, ModeId mode);

}  // namespace reelmath
