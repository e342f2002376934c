#pragma once

#include "formats/json/json.hpp"
#include "sheets/import/account.hpp"

namespace reelmath::sheets {

/// The strips of a table, as the value of "reels".
Json import_strips(const Grid& grid, const ImportOptions& options, const Account& account);

/// A number as `Grid::number` gives it.
Json number_json(std::string text);

}  // namespace reelmath::sheets
