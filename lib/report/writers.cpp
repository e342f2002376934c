#include "report/writers.hpp"

#include <map>

#include "report/result_json.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace reelmath::report {
namespace {

void write_json_cell(JsonWriter& json, const Value& cell) {
  constexpr double kLargestExactWhole = 9007199254740992.0;
  if (cell.decimals == 0 && cell.number > kLargestExactWhole) return json.value(cell.digits());
  if (cell.number || cell.text.empty()) return json.value(cell.number);
  json.value(cell.text);
}

void write_json_table(JsonWriter& json, const Table& table) {
  const auto write_row = [&](const std::vector<Value>& row) {
    json.array(row, [&](const Value& cell) { write_json_cell(json, cell); });
  };
  json.field("title", table.title);
  json.key("header").array(table.header);
  json.key("rows").array(table.rows, write_row);
  json.key("totals");
  write_row(table.totals);
}

}  // namespace

FileFormat format_of(const std::string& path) {
  const std::map<std::string, FileFormat> formats{{".html", FileFormat::kHtml},
                                                  {".xlsx", FileFormat::kXlsx},
                                                  {".csv", FileFormat::kCsv},
                                                  {".md", FileFormat::kMarkdown},
                                                  {".json", FileFormat::kJson}};
  if (const auto found = formats.find(extension_of(path)); found != formats.end()) return found->second;
  throw InputError("cannot tell the format of the report " + in_quotes(path) +
                   ": its name must end in .html, .xlsx, .csv, .md or .json");
}

void write_sections(JsonWriter& json, const Document& document) {
  json.key("sections").objects(document.sections, [&](const Section& section) {
    json.field("title", section.title);
    json.key("tables").array(section.blocks, [&](const Block& block) {
      if (const auto* table = std::get_if<Table>(&block)) json.object([&] { write_json_table(json, *table); });
    });
    json.key("notes").array(section.blocks, [&](const Block& block) {
      if (const auto* paragraph = std::get_if<Paragraph>(&block)) json.value(paragraph->text);
    });
  });
}

std::string render(const Document& document, const Result& result, FileFormat format) {
  switch (format) {
    case FileFormat::kHtml: return to_html(document);
    case FileFormat::kXlsx: return to_xlsx(document);
    case FileFormat::kCsv: return to_csv(document);
    case FileFormat::kMarkdown: return to_markdown(document);
    case FileFormat::kJson: break;
  }
  JsonWriter json;
  write_result_fields(json, result);
  write_sections(json, document);
  return json.finish();
}

}  // namespace reelmath::report
