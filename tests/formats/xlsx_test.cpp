#include <doctest/doctest.h>
#include <fmt/core.h>
#include <zip.h>

#include <map>

#include "common/program.hpp"
#include "formats/table/workbook.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace reelmath::testing {
namespace {

/// A workbook whose sheet "Pays" has these cells in row 1. Style 1 is the built-in date format "d-mmm", style 2 a
/// date format of the file's own, and style 3 a number followed by a word that has a date's letters.
std::string workbook_with(const std::string& cells) {
  const std::map<std::string, std::string> parts{
      {"xl/workbook.xml", R"(<workbook><sheets><sheet name="Pays" r:id="a"/></sheets></workbook>)"},
      {"xl/_rels/workbook.xml.rels", R"(<Relationships><Relationship Id="a" Type="x/worksheet" Target="pays.xml"/>
          <Relationship Id="b" Type="x/styles" Target="styles.xml"/></Relationships>)"},
      {"xl/styles.xml", R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="yyyy\-mm\-dd"/>
          <numFmt numFmtId="165" formatCode="0 &quot;days&quot;"/></numFmts><cellXfs><xf numFmtId="0"/>
          <xf numFmtId="16"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>)"},
      {"xl/pays.xml", fmt::format(R"(<worksheet><sheetData><row r="1">{}</row></sheetData></worksheet>)", cells)}};
  const TempFolder folder;
  zip_t* archive = zip_open(folder.path("book").c_str(), ZIP_CREATE, nullptr);
  REQUIRE(archive != nullptr);
  for (const auto& [name, xml] : parts)
    zip_file_add(archive, name.c_str(), zip_source_buffer(archive, xml.data(), xml.size(), 0), 0);
  REQUIRE(zip_close(archive) == 0);
  return read_file(folder.path("book"));
}

/// The value of cell B1, or why it is refused.
std::string reading_of(const std::string& cell) {
  const Sheet sheet = read_sheets(workbook_with(cell), "game.xlsx").front();
  try {
    return sheet.value_at({0, 1}).text;
  } catch (const InputError& error) {
    return error.what();
  }
}

}  // namespace

TEST_CASE("an error value in a workbook is refused at its cell") {
  CHECK(reading_of(R"(<c r="B1" t="e"><f>1/0</f><v>#DIV/0!</v></c>)") ==
        "game.xlsx:Pays!B1: error: expected a value, found the error #DIV/0!");
  CHECK(contains(reading_of(R"(<c r="B1" t="e"><v>#N/A</v></c>)"), "found the error #N/A"));
}

TEST_CASE("a date in a workbook is never read as the number that stores it") {
  for (const std::string cell : {R"(<c r="B1" s="1"><v>45513</v></c>)", R"(<c r="B1" s="2"><v>45513</v></c>)",
                                 R"(<c r="B1" t="d"><v>2024-08-09</v></c>)"}) {
    CHECK_MESSAGE(reading_of(cell).starts_with("game.xlsx:Pays!B1: error: this cell is a date"), cell);
  }
  CHECK(reading_of(R"(<c r="B1" s="3"><v>45513</v></c>)") == "45513");
}

TEST_CASE("a formula is read by its stored value, and refused without one") {
  CHECK(reading_of(R"(<c r="B1"><f>2*5</f><v>10</v></c>)") == "10");
  CHECK(reading_of(R"(<c r="B1" t="str"><f>A1</f><v>WILD</v></c>)") == "WILD");
  CHECK(reading_of(R"(<c r="B1" t="str"><f>""</f><v></v></c>)").empty());
  for (const std::string cell :
       {R"(<c r="B1"><f>2*5</f></c>)", R"(<c r="B1"><f>2*5</f><v/></c>)", R"(<c r="B1" t="str"><f>2*5</f></c>)"}) {
    CHECK_MESSAGE(contains(reading_of(cell), "Pays!B1: error: the formula \"=2*5\" has no stored value"), cell);
  }
}

TEST_CASE("import refuses such a cell inside a strip, and not in a note beside the table") {
  const auto import_with = [](const std::string& third_stop, const std::string& note) {
    const auto text = [](const char* at, const char* words) {
      return fmt::format(R"(<c r="{}" t="inlineStr"><is><t>{}</t></is></c>)", at, words);
    };
    const std::string cells = text("A1", "Reel 1") + text("B1", "Reel 2") + text("A2", "K") + text("B2", "Q") +
                              text("A3", "Q") + text("B3", "K") + text("A4", "K") + R"(<c r="B4" )" + third_stop +
                              R"(<c r="F9" )" + note;
    return run_reelmath({"import", "--reels", "-"}, {.input = workbook_with(cells)});
  };
  const std::string sound = R"(t="str"><v>Q</v></c>)";
  for (const std::string faulty : {R"(t="e"><v>#REF!</v></c>)", R"(s="1"><v>45513</v></c>)", "><f>A2</f></c>"}) {
    const Outcome refused = import_with(faulty, sound);
    CHECK_MESSAGE((refused.status == 2 && contains(refused.err, "Pays!B4: error")), refused.err);
    CHECK_MESSAGE(import_with(sound, faulty).status == 0, faulty);
  }
}

}  // namespace reelmath::testing
