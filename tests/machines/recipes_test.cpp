#include <doctest/doctest.h>

#include <map>

#include "common/paths.hpp"
#include "exact/analyze.hpp"
#include "formats/machine_reader.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace reelmath {
namespace {

/// Each recipe of the guide by its heading, applied to the guide's first game as a variant.
std::map<std::string, Machine> recipes() {
  std::map<std::string, Machine> machines;
  std::string game;
  std::string heading;
  std::string block;
  for (const std::string& line : split(read_file(testing::source_path("docs/recipes.md")), '\n')) {
    if (line.starts_with("### ")) {
      heading = line.substr(4);
    } else if (line == "```json") {
      block.clear();
    } else if (line != "```") {
      block += line;
    } else if (game.empty()) {
      game = block.substr(0, block.rfind('}'));
    } else {
      const std::string file = joined({game, R"(, "variants": {"recipe": )", block, "}}"}, "");
      machines.emplace(heading, read_machine(file, heading, "recipe"));
    }
  }
  return machines;
}

}  // namespace

TEST_CASE("every recipe is a machine that is solved exactly, and whose features are reached") {
  const std::map<std::string, Machine> machines = recipes();
  CHECK(machines.size() >= 23);
  for (const auto& recipe : machines) {
    INFO(recipe.first);
    const Result result = analyze(Game(recipe.second), {.distribution = false});
    CHECK(result.rtp.value > 0);
    for (const ModeRow& mode : result.modes) CHECK(mode.entry_probability.value > 0);
  }
}

TEST_CASE("recipes return what a hand calculation gives") {
  // Each reel has 8 stops. A line shows A or a wild in 1 × 2 × 2 ways, and the window three scatters in 3 × 3 × 3.
  const std::map<std::string, double> returns{
      {"Mixed symbols, such as any bar", (4 * 50 + (2 * 3 * 3 - 4) * 5) / 512.0},
      {"Ways, on reels of different heights", 24 * 4 * (40 + 20) / 512.0 / 10},
      {"A wheel", 27 / 512.0 * (12 * 5 + 7 * 10 + 100) / 20},
      {"A pick bonus", 27 / 512.0 * 3 * (3 * 2 + 10) / 4},
      {"A progressive jackpot", 4 * 100 / 512.0},
  };
  const std::map<std::string, Machine> machines = recipes();
  for (const auto& expected : returns) {
    INFO(expected.first);
    CHECK(analyze(Game(machines.at(expected.first))).rtp.value == doctest::Approx(expected.second));
  }
}

}  // namespace reelmath
