#include <fmt/format.h>

#include <algorithm>

#include "formats/json/path.hpp"
#include "logic/hook.hpp"
#include "sheets/export/tables.hpp"
#include "support/text.hpp"

namespace reelmath::sheets {
namespace {

class SettingsWriter {
 public:
  explicit SettingsWriter(bool strips_apart) : strips_apart_(strips_apart) {}

  void add_members(const std::string& path, const Json& object) {
    for (const Json::Member& member : object.members()) add(path_to(path, member.key), member.key, member.value);
  }
  std::vector<Table> tables() && { return std::move(tables_); }

 private:
  void add(const std::string& path, std::string_view key, const Json& value) {
    constexpr std::size_t kLongestCell = 160;
    const auto is_array = [](const Json& item) { return item.is_array(); };
    const bool strips = (key == "reels" || key == "refill") && value.is_array() && !value.items().empty() &&
                        std::all_of(value.items().begin(), value.items().end(), is_array);
    if (strips && strips_apart_ && path.find("constants.") == std::string::npos) {
      tables_.push_back(strips_table(tables_.size() == 1 ? "Reels" : fmt::format("Reels {}", tables_.size()), value));
      tables_.front().rows.push_back({{path}, {}, {tables_.back().name}});
      return;
    }
    TableCell cell = cell_of_value(value);
    const bool named_parts = (key == "modes" || key == "bets" || key == "variants") && value != Json::object();
    const bool is_logic = (path == "constants" || path == "vars" || std::ranges::count(logic::kHookKeys, key) > 0) &&
                          value.value_count() > 1;
    const bool spread =
        named_parts || is_logic || cell.text.size() > kLongestCell || cell.text.find("\"reels\":") != std::string::npos;
    if (spread && value.is_object()) {
      add_members(path, value);
    } else if (spread && value.is_array()) {
      for (std::size_t i = 0; i < value.items().size(); ++i) add(fmt::format("{}[{}]", path, i), "", value.items()[i]);
    } else {
      tables_.front().rows.push_back({{path}, std::move(cell)});
    }
  }

  bool strips_apart_;
  std::vector<Table> tables_{{"Settings", {{{"Key"}, {"Value"}, {"Table"}}}}};
};

}  // namespace

std::vector<Table> settings_tables(const Json& machine, bool strips_apart) {
  SettingsWriter writer(strips_apart);
  writer.add_members("", machine);
  return std::move(writer).tables();
}

}  // namespace reelmath::sheets
