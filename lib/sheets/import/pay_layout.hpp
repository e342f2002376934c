#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sheets/import/symbol_list.hpp"

namespace reelmath::sheets {

/// Where the parts of a pay table are in a grid, which is turned if its symbols run across.
struct PayLayout {
  Grid grid;
  std::optional<int> header_row;
  int first_row = 0;
  std::vector<int> selectors;  // one column, or one for each reel
  bool patterns = false;
  std::vector<std::pair<int, std::string>> by_count;  // a column of pays, and its count
  std::optional<int> count;
  std::optional<int> pay;
  std::vector<int> coins;
  std::optional<int> code;
  std::optional<int> name;
  std::optional<int> kind;
  std::optional<int> rule;
  std::optional<int> other_keys;

  std::vector<int> pay_columns() const;
  std::vector<int> used_columns() const;
};

/// The layout that a row of headings gives, if the grid has one.
std::optional<PayLayout> headed_pay_layout(const Grid& grid);

/// The layout by headings, or else by the cells. `reels` is the machine's number of reels.
PayLayout find_pay_layout(const Grid& grid, int reels, const SymbolList& symbols, const ImportOptions& options);

/// The selectors of a pattern that stands in one cell.
std::vector<std::string> pattern_words(std::string_view text);
bool is_any_cell(std::string_view word);

}  // namespace reelmath::sheets
