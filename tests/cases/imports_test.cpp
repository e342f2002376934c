#include <doctest/doctest.h>

#include "common/paths.hpp"
#include "formats/machine_reader.hpp"
#include "sheets/import.hpp"
#include "support/text.hpp"

namespace reelmath {

TEST_CASE("real strips read as their sources say") {
  const auto folder = testing::shared_path("imports");
  if (!folder) return;
  const std::vector<std::pair<std::string, std::string>> files{
      {"stake-lines-BR0.csv", "219 L1, 219 H3, 219 L5, 219 L4, 219 L3"},
      {"stake-ways-BR0.csv", "251 H4, 251 H3, 251 H4, 251 L1, 251 L3"},
      {"stake-cluster-BR0.csv", "251 L3, 251 H3, 251 L3, 251 H2, 251 L1, 251 H2, 251 L3"},
      {"sgc7-reels.xlsx", "36 1, 196 2, 200 4, 260 5, 180 4"},
      {"sgc7-reels6.xlsx", "38 3, 32 0, 34 1, 43 2, 71 1"},
      {"sgc7-reels01.xlsx", "289 D, 289 F, 289 G, 289 C, 289 E, 289 E, 290 G"},
      {"pokie-starter.par.xlsx", "9 A, 9 K, 9 Q"},
      {"blaze7-reels.csv", "72 2B, 72 2B, 72 BL"}};
  for (const auto& [file, lengths_and_first_stops] : files) {
    const Machine machine = read_machine(sheets::import_machine({.workbook = *folder / file}), file);
    std::vector<std::string> reels;
    for (const ReelSource& reel : machine.base().reel_sets.values.front().reels) {
      reels.push_back(std::to_string(reel.strip.symbols.size()) + " " +
                      machine.symbols[reel.strip.symbols.front()].name);
    }
    CHECK(joined(reels) == lengths_and_first_stops);
  }
}

TEST_CASE("real pay tables and paylines read as their sources say") {
  const auto folder = testing::shared_path("imports");
  if (!folder) return;
  const Machine coded = read_machine(sheets::import_machine({.reels = {*folder / "sgc7-reels.xlsx"},
                                                             .pays = *folder / "sgc7-paytables.xlsx",
                                                             .paylines = *folder / "sgc7-linedata.xlsx"}),
                                     "sgc7");
  CHECK(coded.symbols.size() == 13);
  CHECK(coded.base().rules.size() == 11);
  CHECK(coded.base().rules.front().pays.find(5)->draw.values.front() == 1000);
  CHECK(coded.base().lines.size() == 40);
  CHECK(coded.base().max_cells() == 25);
  const Machine blaze = read_machine(sheets::import_machine({.reels = {*folder / "blaze7-reels.csv"},
                                                             .pays = *folder / "blaze7-paytable.csv",
                                                             .symbols = *folder / "blaze7-symbols.csv"}),
                                     "blaze7");
  CHECK(blaze.symbols.size() == 7);
  CHECK(blaze.base().rules.size() == 16);
  CHECK(blaze.base().rules.front().pays.find(0)->per_coin == std::vector<Fraction>{0, 2500, 5000});
}

}  // namespace reelmath
