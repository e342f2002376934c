#pragma once

#include <optional>

#include "formats/json/json.hpp"
#include "sheets/import/account.hpp"

namespace reelmath::sheets {

struct Paylines {
  Json lines;    // the value of "lines"
  int rows = 1;  // that they reach
};

/// `rows` is the window's height, and `first_row` the table's number for the top row, where they are known.
Paylines import_paylines(const Grid& grid, int reels, std::optional<int> rows, std::optional<int> first_row,
                         const Account& account);

/// Whether the table is a full block of small whole numbers in which no row comes twice.
bool looks_like_paylines(const Grid& grid);

}  // namespace reelmath::sheets
