#include <doctest/doctest.h>

#include <set>

#include "common/games.hpp"
#include "common/random_machine.hpp"
#include "exact/analyze.hpp"
#include "kernel/spin_kernel.hpp"
#include "simulate/lane_player.hpp"
#include "simulate/simulate.hpp"
#include "simulate/streams.hpp"
#include "support/errors.hpp"

namespace reelmath {
namespace {

using testing::FormatPart;

/// Returns whether the machine could be played, and some mode of it ran on a kernel.
bool check_kernels(const testing::RandomMachine& machine, std::uint64_t seed, std::uint64_t rounds) {
  INFO(machine.text);
  const Game game = machine.game();
  std::optional<Result> plain;
  try {
    require_finite_rounds(game);
    plain = simulate(game, {.rounds = rounds, .seed = seed, .kernel = "plain"});
  } catch (const InputError&) {
    return false;  // its rounds or its tumbles are endless
  }
  int plain_modes = 0;
  for (const std::string& kernel : kernel_names()) {
    if (kernel == "plain") continue;
    CAPTURE(kernel);
    plain_modes = 0;
    const RunControl control{.on_note = [&](std::string_view /*note*/) { ++plain_modes; }};
    CHECK(simulate(game, {.rounds = rounds, .seed = seed, .kernel = kernel}, control) == *plain);
  }
  if (game.has_logic() && !game.prizes().empty()) {
    const Prize& first = game.prizes().front();
    const Game marked = game.paying_only(std::array{Payout{first.id, first.pay.values.front()}});
    CHECK(simulate(marked, {.rounds = 100}).hit_frequency ==
          simulate(marked, {.rounds = 100, .kernel = "plain"}).hit_frequency);
  }
  return plain_modes < 2;
}

}  // namespace

TEST_CASE("every kernel gives the plain evaluator's result on random machines") {
  for (const FormatPart part : {FormatPart::kLines, FormatPart::kBoards, FormatPart::kMemory, FormatPart::kLogic}) {
    int on_kernels = 0;
    const std::uint64_t machines = part == FormatPart::kLogic ? 32 : 60;
    for (std::uint64_t seed = 0; seed < machines; ++seed) {
      on_kernels += static_cast<int>(
          check_kernels(testing::random_machine(part, seed, seed % 2 == 1), seed, seed % 10 == 0 ? 1100 : 150));
    }
    CHECK(on_kernels >= machines / 4);
  }
}

TEST_CASE("threads change nothing, across blocks") {
  const Game game = testing::game_of(R"(
      "reels": [["A", "S", "X", "B"], ["A", "S", "X"], ["A", "S", "B"]], "max_win": 90,
      "pays": [{"line": "high", "pay": {"2": 3, "3": 7}}, {"scatter": "S", "award": {"2+": {"mode": "free", "spins": 3}}}],
      "modes": {"free": {"multiplier": 2}})");
  SimulationOptions options{.rounds = 5 * kBlockRounds + 17, .seed = 9, .kernel = "plain"};
  const Result plain = simulate(game, options);
  options.kernel.clear();
  for (const int threads : {1, 2, 7}) CHECK(simulate(game, options, {.threads = threads}) == plain);
}

TEST_CASE("a kernel refuses no win that the plain evaluator can count") {
  // The first is never won, and would pass 2^63 ticks. The second is just below that.
  for (const char* pay : {R"({"line": "A", "pay": {"2": 9e18}}, {"line": "X", "pay": {"2": 0.5}})",
                          R"({"scatter": "X", "unit": "credit", "pay": {"2": 9e18}})"}) {
    const Game game = testing::game_of(std::string(R"("reels": [["X", "A"], ["X", "C"]], "pays": [)") + pay + "]");
    const Result plain = simulate(game, {.rounds = kBlockRounds + 50, .kernel = "plain"});
    CHECK(plain.hit_frequency.value > 0.2);
    CHECK(simulate(game, {.rounds = kBlockRounds + 50}) == plain);
  }
}

TEST_CASE("lines whose multiplier may be 0 stay in the vector lanes, though others then win their contests") {
  for (const char* zero : {R"("boosts": [{"of": "S", "multiplier": {"2+": 0}}])", R"("multiplier": {"draw": [0, 3]})",
                           R"("tumble": {"multipliers": [1, 0, 2]})"}) {
    const Game game = testing::game_of(std::string(R"(
        "rows": 2, "lines": [[0, 0, 0], [1, 1, 1], [0, 1, 0]], "wilds": [{"symbol": "W"}],
        "reels": [["A", "W", "S", "X", "B", "C"], ["W", "A", "X", "S", "C", "B", "X"], ["B", "A", "S", "W", "X"]],
        "pays": [{"line": "B", "pay": {"3": 2}}, {"line": "A", "pay": {"3": 5}}, {"line": "W", "pay": {"2": 9}}],)") +
                                       zero);
    CAPTURE(zero);
    CHECK(SpinKernel::build(game, kBaseMode, fastest_lane_ops()) != nullptr);
    const Result plain = simulate(game, {.rounds = 3000, .kernel = "plain"});
    for (const std::string& kernel : kernel_names()) CHECK(simulate(game, {.rounds = 3000, .kernel = kernel}) == plain);
  }
}

TEST_CASE("the kernel follows a strategy that goes by the board or by a win") {
  // The best play takes the larger of 2 and what the second reel has paid: 0, 1 or 5.
  for (const char* other : {"count('A') + 5 * count('B')", "spin_win", "feature_win", "round_win"}) {
    CAPTURE(other);
    const Game game = testing::game_of(std::string(R"json("bet": 1, "reels": [["X"], ["X", "A", "B"]],
        "pays": [{"scatter": "A", "pay": {"1": 1}}, {"scatter": "B", "pay": {"1": 5}}],
        "on_spin_end": "pay('Taken', 2 if choose('Offer', ['Two', 'Other']) == 0 else )json") +
                                       other + ")\"");
    const ModeKernels kernels = build_kernels(game, fastest_lane_ops(), {});
    REQUIRE(kernels.plays_features(kBaseMode));
    RoundState player(game);
    LanePlayer lanes(game, 1, kernels, fastest_lane_ops());
    const std::span<const std::int64_t> wins = lanes.play(0, 100, player).wins;
    CHECK(std::set(wins.begin(), wins.end()) == std::set<std::int64_t>{2, 3, 10});
  }
}

TEST_CASE("a large constant table leaves a game on the kernel") {
  std::string rows = "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]";
  for (const std::string row = ", " + rows; rows.size() < 500 * row.size();) rows += row;
  const Game game =
      testing::game_of(R"("bet": 1, "reels": [], "constants": {"TABLE": [)" + rows +
                       R"json(]}, "on_board": ["prizes = TABLE[randint(0, 499)]", "pay('Last', prizes[11])"])json");
  CHECK(build_kernels(game, fastest_lane_ops(), {}).plays_features(kBaseMode));
  CHECK(simulate(game, {.rounds = 100}).rtp.value == 12);
}

TEST_CASE("a grid too large for a kernel's numbers is left to the plain evaluator") {
  const Game game = testing::game_of(R"json("bet": 1, "reels": [], "vars": {"spot": {"type": "grid", "start": 9e18}},
      "on_board": "pay('Half', 0.5 + len(no_cells) * max(spot[window]))")json");
  CHECK(simulate(game, {.rounds = 10}).rtp.value == 0.5);
}

TEST_CASE("only a mode that no kernel takes runs on the plain evaluator") {
  const auto notes_for = [](std::string_view rows) {
    const Game game = testing::game_of(R"(
        "reels": [["A", "S", "W"], ["A", "S", "X"]], "lines": [[0, 0]],
        "pays": [{"line": "A", "pay": {"2": 3}}, {"scatter": "S", "award": {"2": {"mode": "free", "spins": 3}}}],
        "modes": {"free": {"sticky": "W", "meter": {}, "retrigger": false, "rows": )" +
                                       std::string(rows) + "}}");
    std::vector<std::string> notes;
    simulate(game, {.rounds = 100}, {.on_note = [&](std::string_view note) { notes.emplace_back(note); }});
    return notes;
  };
  CHECK(notes_for("8").empty());
  CHECK(notes_for("9") ==
        std::vector<std::string>{"mode \"free\" runs on the plain evaluator: its window is larger than 8 by 8"});
}

}  // namespace reelmath
