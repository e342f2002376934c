#pragma once

#include "formats/json/writer.hpp"
#include "stake/books/boards.hpp"
#include "stake/payouts.hpp"

namespace reelmath::stake {

constexpr JsonStyle kBookStyle{.spaces = false};

/// Writes the parts of events as math-sdk does: symbols, positions and wins.
class Fields {
 public:
  Fields(JsonWriter& json, const Game& game);

  void write_columns(std::string_view key, const Mode& mode, const Columns& columns);
  /// Rows count the hidden cell above.
  void write_positions(std::string_view key, const CellSet& cells);
  void write_win(const Win& win, const Board& board, Cents amount);

 private:
  void write_cell(JsonWriter& json, const Mode& mode, const Cell& cell) const;
  void write_position(Position at);
  void write_meta(const Win& win, const Board& board);

  JsonWriter& json_;
  const Game& game_;
  SymbolSet wilds_;
  SymbolSet scatters_;
  Indexed<SymbolId, std::string> plain_cells_;  // as JSON, since they are most of a book
};

}  // namespace reelmath::stake
