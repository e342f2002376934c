#include <doctest/doctest.h>

#include <algorithm>

#include "common/paths.hpp"
#include "common/program.hpp"
#include "common/small_machines.hpp"
#include "exact/analyze.hpp"
#include "formats/machine_reader.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "tune/dials.hpp"
#include "tune/goals.hpp"

namespace reelmath::testing {
namespace {

/// Stacked wilds, spaced scatters, and free spins on the same reels.
constexpr const char* kStacked = R"({
  "format": 1, "name": "Stacked", "symbols": {"A": {}, "B": {}, "C": {}, "W": {}, "S": {}}, "rows": 3,
  "reels": [["A","B","C","S","B","C","W","W","W","C","A","B","C","S","B","C","A","B","C","B"],
            ["B","A","C","S","C","B","W","W","W","C","B","A","C","S","B","C","A","B","C","A"],
            ["C","B","A","S","C","B","W","W","W","B","C","A","B","S","C","B","A","C","B","C","A"]],
  "lines": [[0, 0, 0], [1, 1, 1], [2, 2, 2]], "wilds": [{"symbol": "W", "except": "S"}],
  "pays": [{"line": "A", "pay": {"3": 11}}, {"line": "B", "pay": {"3": 3}}, {"line": "C", "pay": {"3": 2}},
           {"scatter": "S", "award": {"3": {"mode": "free", "spins": 4}}}],
  "modes": {"free": {"multiplier": 2}}
})";

struct Tunings : TempFolder {
  Outcome tune(const std::string& text, std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {"tune", write("game.json", text), "-o", tuned});
    return run_reelmath(flags);
  }
  Result figures(const std::optional<std::string>& variant = {}) const {
    return analyze(Game(load_machine(tuned, variant)), {.enumerate = true, .distribution = false});
  }
  std::string letters(int reel) const {
    std::string text;
    for (const auto& stop :
         nlohmann::json::parse(read_file(tuned)).at("reels").at(reel).get<std::vector<std::string>>())
      text += stop;
    return text;
  }

  std::string tuned = path("tuned.json");
};

TEST_CASE_FIXTURE(Tunings, "Red White & Blue gets a variant for each target, with its pays as they were") {
  const std::string text = read_file(source_path("machines/red-white-blue.json"));
  REQUIRE(tune(text, {"--rtp=85%,94,0.98"}).status == 0);
  for (const int target : {85, 94, 98}) {
    const Game game(load_machine(tuned, std::to_string(target)));
    CHECK(std::abs(analyze(game).rtp.value - target / 100.0) <= 0.00005);
    CHECK(game.machine().base().rules == read_machine(text, "").base().rules);
  }
  CHECK(read_file(path("game.json")) == text);
  const std::string first = read_file(tuned);
  tune(text, {"--rtp=85,94%,98", "--threads=1"});
  CHECK(read_file(tuned) == first);
}

TEST_CASE_FIXTURE(Tunings, "a search keeps locks, bounds, lengths, stacks and spacing") {
  REQUIRE(
      tune(kStacked, {"--rtp=96%", "--tolerance=0.1%", "--lock-reel=1", "--bound=A=3..5", "--entry-odds=free=20..60"})
          .status == 0);
  const Result result = figures();
  CHECK(std::abs(result.rtp.value - 0.96) <= 0.001);
  CHECK(result.modes[1].entry_probability.value >= 1.0 / 60);
  CHECK(result.modes[1].entry_probability.value <= 1.0 / 20);
  CHECK(letters(0) == "ABCSBCWWWCABCSBCABCB");
  for (const int reel : {1, 2}) {
    const std::string strip = letters(reel);
    CAPTURE(strip);
    CHECK(strip.size() == 19 + reel);
    CHECK(std::abs(std::ranges::count(strip, 'A') - 4) <= 1);
    CHECK(contains(strip + strip, "WWW"));
    for (std::size_t at = strip.find('S'); at != std::string::npos; at = strip.find('S', at + 1)) {
      CHECK((strip + strip).find('S', at + 1) >= at + 3);
    }
  }
}

TEST_CASE_FIXTURE(Tunings, "cell odds, stop weights and the weights of reel sets are tuned") {
  const std::string odds = R"({"odds": {"R": 1, "B": 2, "X": 1}})";
  REQUIRE(tune(patched(kSevens, R"({"reels": [)" + odds + "," + odds + "," + odds + "]}"), {"--rtp=94"}).status == 0);
  CHECK(std::abs(figures().rtp.value - 0.94) <= 0.00005);

  const std::string weighted = R"([["R", 30], ["B", 60], ["X", 30]])";
  REQUIRE(tune(patched(kSevens, R"({"reels": [)" + weighted + "," + weighted + "," + weighted + "]}"), {"--rtp=94"})
              .status == 0);
  CHECK(std::abs(figures().rtp.value - 0.94) <= 0.00005);

  // The sets return 0 and 1, so the second must come to 94% of the weight.
  const std::string sets = patched(kSevens, R"({"reels": null, "variants": null, "reel_sets": [
      {"weight": 0, "reels": [["R"], ["R"], ["R"]]}, {"reels": [["X"], ["X"], ["X"]]}, {"reels": [["B"], ["B"], ["B"]]}]})");
  REQUIRE(tune(sets, {"--rtp=94"}).status == 0);
  CHECK(std::abs(load_machine(tuned).base().reel_sets.weights.probability(1) - 0.94) <= 0.00005);
}

TEST_CASE_FIXTURE(Tunings, "a variant is tuned in its own patch") {
  REQUIRE(tune(kSevens, {"--variant=tight", "--rtp=90%", "--tolerance=1%", "--free-lengths"}).status == 0);
  CHECK(std::abs(figures("tight").rtp.value - 0.9) <= 0.01);
  CHECK(figures().rtp.value == 46.0 / 64);
}

TEST_CASE_FIXTURE(Tunings, "pays are scaled only when they are freed") {
  // Twice the pays give twice the return of 46/64, with the reels as they were.
  REQUIRE(tune(kSevens, {"--rtp=143.75%", "--free-pays"}).status == 0);
  const auto file = nlohmann::json::parse(read_file(tuned));
  CHECK(file["pays"][0]["pay"].dump() == "[40,100]");
  CHECK(file["reels"] == nlohmann::json::parse(kSevens)["reels"]);
  REQUIRE(tune(kStacked, {"--rtp=60,150", "--tolerance=0.1%", "--free-pays"}).status == 0);
  CHECK(std::abs(figures("150").rtp.value - 1.5) <= 0.001);
}

TEST_CASE_FIXTURE(Tunings, "a simulated target is met only by an interval within the tolerance") {
  const Outcome outcome = tune(kStacked, {"--rtp=90%", "--simulate", "--rounds=30000", "--json"});
  REQUIRE(outcome.status == 0);
  const auto found = nlohmann::json::parse(outcome.out)["results"][0];
  CHECK(found["method"] == "simulated");
  CHECK(found["rtp_interval"][0] >= found["targets"][0]["from"]);
  CHECK(found["rtp_interval"][1] <= found["targets"][0]["to"]);
  CHECK(found["targets"][0]["to"] <= 0.91);
  CHECK(std::abs(figures().rtp.value - 0.9) < 0.01);
  CHECK(contains(outcome.err, "points of the target"));

  const Outcome fine =
      tune(kStacked, {"--rtp=90%", "--tolerance=0.01%", "--simulate", "--rounds=10000", "--patience=8"});
  CHECK(fine.status == 1);
  CHECK(contains(fine.out, "NOT MET"));
}

TEST_CASE_FIXTURE(Tunings, "a jackpot that the simulation cannot measure meets no target") {
  // Half the rounds win 1.8, and the jackpot adds 10 points to those 90.
  const std::string jackpot = R"({"format": 1, "name": "Jackpot", "symbols": {"A": {}, "J": {}, "X": {}},
      "reels": [[["A", 50000000], "J", ["X", 49999999]]],
      "pays": [{"line": "A", "pay": {"1": 1.8}}, {"line": "J", "pay": {"1": 10000000}}]})";
  const Outcome outcome = tune(jackpot, {"--rtp=90%", "--simulate", "--rounds=10000"});
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.out, "too rare and too large"));
}

TEST_CASE_FIXTURE(Tunings, "a tolerance without its sign is in points") {
  const Outcome bare = tune(kStacked, {"--rtp=96", "--tolerance=0.05", "--json"});
  CHECK(bare.status == 0);
  CHECK(std::abs(figures().rtp.value - 0.96) <= 0.0005);
  CHECK(bare.out == tune(kStacked, {"--rtp=96", "--tolerance=0.05%", "--json"}).out);
}

TEST_CASE_FIXTURE(Tunings, "a search that gives up early blames no constraint") {
  CHECK(contains(tune(kStacked, {"--rtp=96", "--tolerance=0.000001%", "--patience=1", "--json"}).out,
                 "ran out of patience"));
}

TEST_CASE_FIXTURE(Tunings, "a target out of reach gives the nearest result and what binds") {
  const Outcome outcome = tune(kSevens, {"--rtp=300%", "--lock-symbol=R", "--patience=50"});
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.out, "the lock on \"R\""));
  CHECK(figures().rtp.value >= 46.0 / 64);
}

TEST_CASE_FIXTURE(Tunings, "empty ranges and contradictory locks are refused") {
  for (const auto& [flags, cause] :
       std::vector<std::pair<std::string, std::string>>{{"--hit-frequency=30%..25%", "is empty"},
                                                        {"--lock-mode=free", "nothing that can be changed"},
                                                        {"--lock-symbol=S --bound=S=3..4", "a lock keeps"},
                                                        {"--lock-reel=4", "from 1 to 3"},
                                                        {"--share=fre=..30%", "did you mean"}}) {
    const Outcome outcome = tune(kStacked, split("--rtp=94 " + flags, ' '));
    CAPTURE(outcome.err);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, cause));
  }
}

TEST_CASE_FIXTURE(Tunings, "strips are laid out from counts") {
  const std::string counts =
      "--counts=" + write("counts.csv", "Symbol,1,2,3\nA,6,5,5\nB,6,7,7\nC,6,6,6\nW,4,,2\nS,3,2,1\n");
  REQUIRE(tune(kStacked, {counts, "--stack=W=2", "--spacing=S=7"}).status == 0);
  const std::string strip = letters(0);
  CHECK(strip.size() == 25);
  CHECK(std::ranges::count(strip, 'W') == 4);
  CHECK_FALSE(contains(letters(1), "W"));
  for (std::size_t at = 0; at < strip.size(); ++at) {
    const std::string around = repeated(strip, 3).substr(at + 24, 8);
    CHECK((strip[at] == 'W') == (strip[at] == around[0] || strip[at] == around[2]));
    CHECK((strip[at] != 'S' || around.find('S', 2) == std::string::npos));
  }
  CHECK(contains(tune(kStacked, {counts, "--spacing=S=9"}).err, "no layout"));
}

}  // namespace
TEST_CASE("both ends of a range of shares are read in the same unit") {
  for (const char* range : {"1..20", "1%..20%", "0.01..0.2"}) {
    const tune::Goal goal = tune::parse_goal(audit::FigureKind::kHitFrequency, range, "--hit-frequency");
    CHECK_MESSAGE((goal.low == 0.01 && goal.high == 0.2), range);
  }
}

}  // namespace reelmath::testing
