#include "sheets/export.hpp"

#include "formats/json/parser.hpp"
#include "formats/machine_edits.hpp"
#include "formats/machine_reader.hpp"
#include "formats/table/delimited.hpp"
#include "sheets/export/tables.hpp"
#include "sheets/import.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath::sheets {
namespace {

std::vector<Table> tables_by_part(Json machine) {
  std::vector<Table> parts;
  const auto move_out = [&](std::string_view key, Table (*table_of)(const Json&)) {
    const Json* part = machine.find(key);
    if (part == nullptr || part->value_count() == 1) return;
    parts.push_back(table_of(*part));
    machine.erase(key);
  };
  move_out("symbols", symbols_table);
  move_out("pays", pays_table);
  move_out("lines", paylines_table);
  std::vector<Table> tables = settings_tables(machine, true);
  tables.insert(tables.begin() + 1, parts.begin(), parts.end());
  return tables;
}

bool reads_back(const std::vector<Table>& tables, const Machine& expected) {
  ImportOptions options{.workbook = "tables"};
  options.read = [&](const std::string& /*name*/) { return csv_of(tables); };
  try {
    Machine machine = read_machine(import_machine(options), "tables");
    machine.sha256 = expected.sha256;
    return machine == expected;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::vector<Table> machine_tables(std::string_view bytes, std::string_view file_name,
                                  const std::optional<std::string>& variant, const Encoding& encoding) {
  Machine machine = read_machine(bytes, file_name, variant, encoding);
  Json json = parse_json(decode_text(bytes, file_name, encoding).text, file_name);
  if (variant) {
    json = version_of(json, variant);
    machine.variant.reset();
    machine.variants.clear();
  }
  std::vector<Table> tables = tables_by_part(json);
  // A cell cannot hold every name (the symbol "-1" would be padding), but JSON in the settings can.
  return reads_back(tables, machine) ? tables : settings_tables(json, false);
}

bool is_table_name(std::string_view name) {
  const std::string word = lower_case(name);
  const std::string_view numbered = "reels ";
  if (word.starts_with(numbered)) return is_json_number(word.substr(numbered.size()));
  return word == "settings" || word == "symbols" || word == "pays" || word == "paylines" || word == "reels";
}

std::string csv_of(const Table& table) {
  std::string text;
  for (const std::vector<TableCell>& row : table.rows) {
    for (const TableCell& cell : row) {
      if (&cell != &row.front()) text += ',';
      text += cell.is_number ? cell.text : csv_text_field(cell.text);
    }
    text += '\n';
  }
  return text;
}

std::string csv_of(const std::vector<Table>& tables) {
  if (tables.size() == 1) return csv_of(tables.front());
  std::string text;
  for (const Table& table : tables) text += (text.empty() ? "[" : "\n[") + table.name + "]\n" + csv_of(table);
  return text;
}

}  // namespace reelmath::sheets
