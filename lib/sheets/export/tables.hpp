#pragma once

#include "formats/json/json.hpp"
#include "sheets/export.hpp"

/// Each function takes a part of a valid machine file.
namespace reelmath::sheets {

/// A cell that `value_in_cell` reads back as this value.
TableCell cell_of_value(const Json& value);

Table symbols_table(const Json& symbols);
Table strips_table(std::string name, const Json& strips);
Table paylines_table(const Json& lines);
Table pays_table(const Json& rules);

/// The Settings table, with a row for each key. With `strips_apart`, each list of strips follows as a table of its own.
std::vector<Table> settings_tables(const Json& machine, bool strips_apart);

}  // namespace reelmath::sheets
