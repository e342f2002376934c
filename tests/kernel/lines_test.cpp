#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <pcg_random.hpp>

#include "common/games.hpp"
#include "exact/enumeration.hpp"
#include "kernel/lines/line_payer.hpp"
#include "simulate/simulate.hpp"

namespace reelmath {
namespace {

using Json = nlohmann::json;

/// Makes games that pay runs from the left, the kind that run tables are for. Their sizes range over the pages of the
/// vector tables, and some win on most lines, or more than 16 bits hold.
class LineGameMaker {
 public:
  explicit LineGameMaker(std::uint64_t seed) : random_(seed) {}

  std::string keys() {
    Json keys{{"rows", rows_}, {"wilds", {{{"symbol", "W"}, {"except", "S"}, {"multiplier", any({1, 1, 1, 2})}}}}};
    for (int symbol = 0; symbol < kinds_ + 2; ++symbol) keys["symbols"][name(symbol)] = Json::object();
    for (int reel = 0; reel < reels_; ++reel) {
      keys["reels"].push_back(list(any({7, 20, 40, 70, 128, 129, 600}), [&] { return name(below(kinds_ + 2)); }));
    }
    keys["lines"] = list(any({1, 9, 10, 11, 25}), [&] { return list(reels_, [&] { return below(rows_); }); });
    for (int symbol = below(2); symbol <= kinds_; ++symbol) keys["pays"].push_back(rule(symbol));
    if (below(3) == 0) keys["transforms"] = {{{"expand", "W"}, {"to", "reel"}, {"on_reels", {reels_ - 1}}}};
    if (below(2) == 0) {
      keys["pays"].push_back({{"scatter", "S"}, {"award", {{"2+", {{"mode", "free"}, {"spins", 1}}}}}});
      keys["modes"]["free"] = {{"multiplier", any({3, 5'000'000'000})}, {"retrigger", false}};
    }
    const std::string text = keys.dump();
    return text.substr(1, text.size() - 2);
  }

 private:
  int below(int count) { return static_cast<int>(random_(count)); }
  std::int64_t any(std::initializer_list<std::int64_t> options) { return options.begin()[random_(options.size())]; }
  std::string name(int symbol) const {
    return symbol == 0 ? "W" : symbol > kinds_ ? "S" : "N" + std::to_string(symbol);
  }
  template <typename Make>
  static Json list(std::int64_t size, const Make& make) {
    Json all = Json::array();
    for (; size > 0; --size) all.push_back(make());
    return all;
  }

  Json rule(int symbol) {
    Json pays;
    std::int64_t pay = 0;
    for (int count = std::max(1, reels_ - 1 - below(3)); count <= reels_; ++count) {
      pays[std::to_string(count)] = pay += 1 + below(largest_step_);
    }
    return {{"line", name(symbol)}, {"pay", pays}};
  }

  pcg32 random_;
  int reels_ = 1 + below(6);
  int rows_ = 1 + below(4);
  int kinds_ = static_cast<int>(any({1, 3, 8, 11, 14, 19}));
  int largest_step_ = static_cast<int>(any({5, 300, 9000, 70'000}));
};

bool has_run_table(const Game& game, RunMarks kind) {
  const Mode& mode = game.mode(kBaseMode);
  const Shape shape(game, mode);
  const FactorStage factors(mode, shape);
  const Payer payer(game, kBaseMode, factors);
  const StageContext context{game, kBaseMode, mode, shape, factors, payer};
  std::vector<Cell> symbols;
  for (const SymbolId symbol : game.machine().symbols.ids()) symbols.push_back({symbol});
  const LineAutomaton automaton = *build_line_automaton(game, kBaseMode, 1, symbols);
  return build_run_table(kind, context, automaton,
                         LinePayer(context, automaton.outcomes, LinePayer::Takes::kAll, 0).codes())
      .has_value();
}

}  // namespace

TEST_CASE("lines that are read, paid and counted in lanes give the plain evaluator's result") {
  int by_patterns = 0;
  int by_numbers = 0;
  for (std::uint64_t seed = 0; seed < 80; ++seed) {
    const std::string keys = LineGameMaker(seed).keys();
    INFO(keys);
    const Game game = testing::game_of(keys);
    by_patterns += static_cast<int>(has_run_table(game, RunMarks::kPatterns));
    by_numbers += static_cast<int>(has_run_table(game, RunMarks::kNumbers));
    SimulationOptions options{.rounds = seed % 8 == 0 ? 1100 + seed : 1 + 4 * seed, .seed = seed, .kernel = "plain"};
    const Result plain = simulate(game, options);
    for (const LaneOps* ops : available_lane_ops()) {
      CAPTURE(options.kernel = ops->name);
      CHECK(simulate(game, options) == plain);
    }
  }
  CHECK(by_patterns >= 50);
  CHECK(by_numbers >= 40);
}

TEST_CASE("wilds that multiply by their values stay on the kernels") {
  for (const std::string combination : {"product", "max", "sum"}) {
    const Game game = testing::game_of(R"("rows": 2, "lines": [[0, 0, 0], [1, 1, 1], [0, 1, 0]], "direction": "both",
        "reels": [["A", "W", "C", "X"], ["W", "A", "X", "C", "S"], {"odds": {"A": 2, "C": 1, "W": 1, "X": 1}}],
        "wilds": [{"symbol": "W", "multiplier": "value"}, {"symbol": "X", "for": "A", "multiplier": "value"}],
        "values": {"W": {"draw": [0, 1.5, 3], "weights": [1, 5, 2]}, "X": {"draw": [2, 5], "weights": [90001, 20011]}},
        "pays": [{"line": "A", "pay": {"2": 1, "3": 4}}, {"line": "C", "pay": {"3": 9}}, {"line": "W", "pay": {"2": 5}}],
        "wild_multipliers": ")" + combination +
                                       '"');
    const Result plain = simulate(game, {.rounds = 1100, .kernel = "plain"});
    const RunControl control{.on_note = [](std::string_view note) { FAIL_CHECK(note); }};
    for (const LaneOps* ops : available_lane_ops()) {
      CHECK(simulate(game, {.rounds = 1100, .kernel = std::string(ops->name)}, control) == plain);
    }
    // The exact engine plays cycles on the kernels, and must not take these for modes without values.
    CHECK_FALSE(lane_enumeration_steps(game, kBaseMode));
  }
}

TEST_CASE("a line that always wins is counted on every spin") {
  // More wins in a row than a byte can count, on more lines than are paid at once.
  const Game game = testing::game_of(R"("reels": [["A"], ["A"]], "pays": [{"line": "A", "pay": {"2": 3}}], "rows": 4,
      "lines": [[0,0], [0,1], [0,2], [0,3], [1,0], [1,1], [1,2], [1,3], [2,0], [2,1], [2,2], [2,3]])");
  for (const std::string& kernel : kernel_names()) {
    CAPTURE(kernel);
    const Result result = simulate(game, {.rounds = 2100, .kernel = kernel});
    CHECK(result.rules.front().frequency.value == 12);
    CHECK(result.rtp.value == 3);
  }
}

TEST_CASE("only runs from the left get a run table") {
  for (const std::string direction : {"left", "right", "both"}) {
    const Game game = testing::game_of(R"("reels": [["A", "C"], ["A", "C"], ["A", "C"]],
        "pays": [{"line": "A", "pay": {"2": 3, "3": 5}}], "direction": ")" +
                                       direction + '"');
    CHECK(has_run_table(game, RunMarks::kNumbers) == (direction == "left"));
    CHECK(has_run_table(game, RunMarks::kPatterns) == (direction == "left"));
  }
}

}  // namespace reelmath
