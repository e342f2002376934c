#include "stake/books/fields.hpp"

#include <algorithm>
#include <cmath>

namespace reelmath::stake {
namespace {

bool value_multiplies(const Mode& mode, SymbolId symbol) {
  const Wild* wild = mode.wild(symbol);
  return (wild != nullptr && wild->multiplies_by_value) || std::ranges::any_of(mode.boosts, [&](const Boost& boost) {
           return boost.sums_values && boost.of.contains(symbol);
         });
}

/// The symbol that the win is of, which its wilds are not.
std::string symbol_of(const Game& game, const Win& win, const Board& board) {
  const Rule& rule = game.rule_of(*win.prize);
  const Indexed<SymbolId, Symbol>& symbols = game.machine().symbols;
  for (const Position at : win.cells) {
    const SymbolId symbol = board[at].symbol;
    if (rule.has_counts() ? rule.selector.contains(symbol) : game.mode(win.prize->mode).wild(symbol) == nullptr)
      return symbols[symbol].name;
  }
  for (const SymbolId symbol : symbols.ids()) {
    if (rule.selector.contains(symbol)) return symbols[symbol].name;
  }
  return win.cells.empty() ? rule.name : symbols[board[win.cells.first()].symbol].name;
}

/// Where the client prints the amount: the cell nearest to the middle of the others, or of the board.
Position middle_of(const CellSet& cells, const Board& board) {
  const CellSet among = cells.empty() ? board.cells() : cells;
  double reel = 0;
  double row = 0;
  for (const Position at : among) reel += at.reel.value(), row += at.row.value();
  const double count = among.count();
  Position middle;
  double least = INFINITY;
  for (const Position at : among) {
    const double distance = std::abs(at.reel.value() * count - reel) + std::abs(at.row.value() * count - row);
    if (distance < least) least = distance, middle = at;
  }
  return middle;
}

}  // namespace

Fields::Fields(JsonWriter& json, const Game& game) : json_(json), game_(game) {
  for (const Mode& mode : game.modes()) {
    for (const Wild& wild : mode.wilds) wilds_.add(wild.symbol);
    for (const Rule& rule : mode.rules) {
      if (rule.kind == RuleKind::kScatter && !rule.awards.entries.empty()) scatters_.add(rule.selector);
    }
  }
  for (const SymbolId symbol : game.machine().symbols.ids()) {
    JsonWriter cell(kBookStyle);
    write_cell(cell, game.mode(kBaseMode), {symbol});
    plain_cells_.push_back(cell.take());
  }
}

void Fields::write_cell(JsonWriter& json, const Mode& mode, const Cell& cell) const {
  json.object([&] {
    json.field("name", game_.machine().symbols[cell.symbol].name);
    if (wilds_.contains(cell.symbol)) json.field("wild", true);
    if (scatters_.contains(cell.symbol)) json.field("scatter", true);
    if (cell.value != 0) json.field(value_multiplies(mode, cell.symbol) ? "multiplier" : "prize", cell.value);
    if (cell.copies != 1) json.field("copies", cell.copies);
  });
}

void Fields::write_columns(std::string_view key, const Mode& mode, const Columns& columns) {
  json_.key(key).array(columns, [&](const std::vector<Cell>& column) {
    json_.array(column, [&](const Cell& cell) {
      cell.value == 0 && cell.copies == 1 ? json_.literal(plain_cells_[cell.symbol]) : write_cell(json_, mode, cell);
    });
  });
}

void Fields::write_position(Position at) {
  json_.field("reel", at.reel);
  json_.field("row", at.row + 1);
}

void Fields::write_positions(std::string_view key, const CellSet& cells) {
  json_.key(key).objects(cells, [&](Position at) { write_position(at); });
}

void Fields::write_win(const Win& win, const Board& board, Cents amount) {
  const Rule& rule = game_.rule_of(*win.prize);
  json_.field("symbol", symbol_of(game_, win, board));
  json_.field(rule.kind == RuleKind::kCluster ? "clusterSize" : "kind", win.count);
  json_.field("win", amount);
  write_positions("positions", win.cells);
  json_.key("meta").object([&] { write_meta(win, board); });
  json_.field("rule", rule.name);
}

void Fields::write_meta(const Win& win, const Board& board) {
  const Rule& rule = game_.rule_of(*win.prize);
  const Fraction of_symbols = win.wild_multiplier * win.own_multiplier / win.ways;
  const double unmultiplied = win.pay.to_double() * win.collected.to_double() * static_cast<double>(win.ways);
  json_.field("winWithoutMult", std::llround(unmultiplied / game_.bet().to_double() * kBet));
  json_.field("globalMult", win.own_multiplier == 0 ? win.multiplier : win.multiplier / win.own_multiplier);
  if (win.line) {
    json_.field("lineIndex", *win.line + 1);
    json_.field("multiplier", win.wild_multiplier * win.multiplier);
    json_.field("lineMultiplier", of_symbols);
  } else if (rule.kind == RuleKind::kWays) {
    json_.field("ways", win.ways);
    json_.field("symbolMult", of_symbols);
  } else {
    json_.field("clusterMult", of_symbols);
  }
  // The clients of tumbling games ask every win for it.
  if (game_.mode(win.prize->mode).tumble || (!win.line && rule.kind != RuleKind::kWays))
    json_.key("overlay").object([&] { write_position(middle_of(win.cells, board)); });
}

}  // namespace reelmath::stake
