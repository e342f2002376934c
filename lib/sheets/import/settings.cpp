#include "sheets/import/settings.hpp"

#include <algorithm>

#include "formats/json/parser.hpp"
#include "formats/json/path.hpp"
#include "sheets/import/headings.hpp"
#include "sheets/import/strips.hpp"
#include "support/text.hpp"

namespace reelmath::sheets {
namespace {

/// The value at a path, which is made where it is missing. An array grows by one entry at a time.
Json& value_at_path(Json& machine, const Grid& grid, int row, int column) {
  const auto fail = [&] {
    grid.fail(row, column,
              "expected a key such as modes.free.multiplier or boosts[0], with an array's entries in order");
  };
  const JsonPath path = parse_path(grid.text(row, column)).value_or(JsonPath());
  if (path.empty()) fail();
  Json* value = &machine;
  for (const auto& step : path) {
    const auto* key = std::get_if<std::string>(&step);
    const auto* index = std::get_if<std::size_t>(&step);
    if (value->is_null()) *value = key != nullptr ? Json::object() : Json::array();
    if (key != nullptr && value->is_object()) {
      value = value->find(*key) != nullptr ? value->find(*key) : &value->set(*key, {});
    } else if (index != nullptr && value->is_array() && *index <= value->items().size()) {
      if (*index == value->items().size()) value->items().emplace_back();
      value = &value->items()[*index];
    } else {
      fail();
    }
  }
  return *value;
}

/// The machine's key for a setting of another program's, if it has a sure meaning.
std::optional<std::string_view> key_for_foreign(const std::string& setting) {
  const std::string word = folded(setting);
  if (word == "title" || word == "game" || word == "gamename") return "name";
  for (const std::string_view key : {"name", "description", "source", "rows", "bet", "max_coins", "max_win"}) {
    if (folded(key) == word) return key;
  }
  return std::nullopt;
}

bool is_free_text(std::string_view key) { return key == "name" || key == "description" || key == "source"; }

}  // namespace

std::string text_in_cell(const Grid& grid, int row, int column) {
  const std::string& text = grid.text(row, column);
  const bool quoted = text.size() > 1 && text.starts_with('"') && text.ends_with('"');
  return quoted ? parse_json(text, grid.sheet().locate(grid.address(row, column))).text() : text;
}

Json value_in_cell(const Grid& grid, int row, int column) {
  const std::string& text = grid.text(row, column);
  const std::string word = lower_case(text);
  if (word == "true" || word == "false") return Json::boolean(word == "true");
  if (grid.is_number(row, column)) {
    return text.starts_with('-') ? number_json(grid.sheet().number_in(grid.cell(row, column)).value_or(""))
                                 : number_json(grid.number(row, column, "a value"));
  }
  if (text != "null" && text.find_first_of("[{\"") != 0) return Json::string(text);
  return parse_json(text, grid.sheet().locate(grid.address(row, column)));
}

std::optional<int> settings_header(const Grid& grid) {
  for (int row = 0; row < std::min(grid.height(), kRowsAboveTable); ++row) {
    if (heading_of(grid.peek(row, 0)) == Heading::kKey && heading_of(grid.peek(row, 1)) == Heading::kValue) return row;
  }
  return std::nullopt;
}

bool holds_whole_machine(const Grid& grid) {
  for (int row = 0; row < grid.height(); ++row) {
    if (grid.peek(row, 0) == "format" && grid.is_number(row, 1)) return true;
  }
  return false;
}

bool has_foreign_settings(const Grid& grid) {
  for (int row = 0; row < grid.height(); ++row) {
    if (key_for_foreign(grid.peek(row, 0)) && !grid.peek(row, 1).empty() &&
        heading_of(grid.peek(row, 1)) != Heading::kValue)
      return true;
  }
  return false;
}

void import_settings(const Grid& grid, Json& machine, const std::function<Json(const std::string&)>& strips_named,
                     const Account& account) {
  const int first_row = settings_header(grid).value_or(-1) + 1;
  const bool whole = holds_whole_machine(grid);
  std::vector<std::string> taken;
  std::vector<std::string> left_out;
  for (int row = first_row; row < grid.height(); ++row) {
    const std::string& path = grid.text(row, 0);
    const std::optional<std::string_view> foreign = key_for_foreign(path);
    const bool names_table = whole && grid.peek(row, 1).empty() && !grid.peek(row, 2).empty();
    if (path.empty() || (!whole && (!foreign || grid.peek(row, 1).empty()))) {
      left_out.push_back(path.empty() ? grid.row_name(row) : in_quotes(path));
      continue;
    }
    if (grid.peek(row, 1).empty() && !names_table) grid.fail(row, 1, "expected a value for " + in_quotes(path));
    Json value = names_table ? strips_named(grid.text(row, 2)) : Json();
    if (!names_table)
      value =
          is_free_text(foreign.value_or("")) ? Json::string(text_in_cell(grid, row, 1)) : value_in_cell(grid, row, 1);
    (whole ? value_at_path(machine, grid, row, 0) : machine.set(foreign.value_or(""), {})) = std::move(value);
    taken.push_back(printable(path));
  }
  account.table("Settings", grid.from_row(first_row));
  account.detail(whole || taken.empty() ? counted(taken.size(), "key") : joined(taken));
  if (!left_out.empty()) account.detail("left out: " + joined(left_out));
}

}  // namespace reelmath::sheets
