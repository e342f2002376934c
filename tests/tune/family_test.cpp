#include <doctest/doctest.h>

#include <csignal>
#include <numeric>

#include "common/program.hpp"
#include "common/small_machines.hpp"
#include "exact/analyze.hpp"
#include "formats/machine_reader.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace reelmath::testing {
namespace {

/// Free spins with a drawn multiplier, which can also be bought, and an ante with one more scatter.
constexpr const char* kFamily = R"({
  "format": 1, "name": "Family", "symbols": {"A": {}, "B": {}, "S": {}, "X": {}}, "max_win": 200,
  "reels": [[["A", 10], ["B", 15], ["S", 8], ["X", 17]], [["A", 10], ["B", 15], ["S", 8], ["X", 17]],
            [["A", 10], ["B", 15], ["S", 8], ["X", 17]]],
  "pays": [{"line": "A", "pay": {"2": 5, "3": 25}}, {"line": "B", "pay": {"2": 2, "3": 10}},
           {"scatter": "S", "award": {"3": {"mode": "free", "spins": 15}}}],
  "modes": {"free": {"retrigger": false, "multiplier": {"draw": [2, 5, 20], "weights": [60, 30, 10]}},
            "ante": {"reels": [[["A", 10], ["B", 15], ["S", 16], ["X", 9]], [["A", 10], ["B", 15], ["S", 8], ["X", 17]],
                               [["A", 10], ["B", 15], ["S", 8], ["X", 17]]]}},
  "bets": {"buy": {"cost": 50, "mode": "free", "spins": 15}, "ante": {"cost": 1.25, "mode": "ante"}}
})";

/// Half the spins show an A, which pays PRIZE and, with the chance LUCK, BONUS too: (1 + 2 / 4) / 2 = 75%.
constexpr const char* kWithConstants = R"json({
  "format": 1, "name": "Constants", "symbols": {"A": {}, "X": {}}, "reels": [["A", "X"]], "pays": [],
  "constants": {"PRIZE": 1, "BONUS": {"draw": [1, 3]}, "LUCK": 0.25},
  "on_spin_end": ["if count('A') > 0:", "  pay('Prize', PRIZE)", "  if chance(LUCK):", "    pay('Bonus', draw(BONUS))"]
})json";

struct Family : TempFolder {
  Outcome tune(const std::string& machine, const std::string& rows, const std::string& flags) const {
    std::vector<std::string> words{"tune", write("game.json", machine), "-o", tuned};
    if (!rows.empty()) words.push_back("--targets=" + write("brief.csv", "figure,variant,bet,mode,value\n" + rows));
    for (const std::string& flag : flags.empty() ? std::vector<std::string>() : split(flags, ' '))
      words.push_back(flag);
    return run_reelmath(words);
  }
  Outcome check() const { return run_reelmath({"check", tuned, "--claims", path("brief.csv")}); }
  nlohmann::json file() const { return nlohmann::json::parse(read_file(tuned)); }
  /// By the plain evaluator, which the search does not use.
  Result enumerated(const std::optional<std::string>& variant = {}, const std::optional<std::string>& bet = {}) const {
    return analyze(Game(load_machine(tuned, variant), {.bet = bet}), {.enumerate = true, .distribution = false});
  }

  std::string tuned = path("tuned.json");
};

}  // namespace

TEST_CASE_FIXTURE(Family, "one table gives every version at every bet, and check holds the game to it") {
  const std::string rows =
      "rtp,lean,,,87.99%..88.01%\nrtp,lean,buy,,87.9..88.1%\nrtp,lean,ante,,87.5%..88.5%\nshare,lean,,free,..40%\n"
      "rtp,,,,95.99%..96.01%\nrtp,,buy,,95.9%..96.1%\nrtp,,ante,,95.5%..96.5%\nentry_odds,,,free,200..300\n"
      "max_win_odds,,,,..1000000\n";
  const std::string flags = "--vary=modes.free.multiplier --vary=bets.buy.cost";
  const Outcome outcome = tune(kFamily, rows, flags);
  REQUIRE_MESSAGE(outcome.status == 0, outcome.out, outcome.err);
  CHECK(contains(check().out, "9 right"));
  CHECK(std::abs(enumerated().rtp.value - 0.96) <= 0.0001);
  CHECK(std::abs(enumerated("lean").rtp.value - 0.88) <= 0.0001);
  CHECK(std::abs(enumerated("lean", "buy").rtp.value - 0.88) <= 0.001);
  CHECK(std::abs(enumerated("lean", "ante").rtp.value - 0.88) <= 0.005);
  // The ante's feature came once in 50³ / (16 × 8 × 8) = 122.07 rounds, and no row speaks of it.
  CHECK(std::abs(1 / enumerated("lean", "ante").modes[1].entry_probability.value / 122.07 - 1) < 0.11);
  const nlohmann::json first = file();
  for (const auto& weight : first["variants"]["lean"]["modes"]["free"]["multiplier"]["weights"])
    CHECK(weight.is_number_integer());
  CHECK(first["pays"] == nlohmann::json::parse(kFamily)["pays"]);
  tune(kFamily, rows, flags + " --threads=1");
  CHECK(file() == first);
}

TEST_CASE_FIXTURE(Family, "values stay as round as the targets allow") {
  // With weights a, b and c of 100, a bought feature of 15 spins wins 15 × 0.756 × (2a + 5b + 20c) / 100 before the
  // cap.
  const std::string uncapped = patched(kFamily, R"({"max_win": null})");
  REQUIRE(tune(uncapped, "rtp,,buy,,96.5%..97.5%\n", "--vary=bets.buy.cost --lock-strips").status == 0);
  CHECK(file()["bets"]["buy"]["cost"] == 55);
  REQUIRE(tune(uncapped, "rtp,,buy,,89%..91%\n", "--vary=modes.free.multiplier.weights --lock-strips").status == 0);
  const auto weights = file()["modes"]["free"]["multiplier"]["weights"].get<std::vector<int>>();
  CHECK(std::accumulate(weights.begin(), weights.end(), 0) == 100);
  CHECK(std::abs(15 * 0.756 * (2 * weights[0] + 5 * weights[1] + 20 * weights[2]) / 100 / 50 - 0.9) <= 0.01);
  // A number of spins stays whole: 13 return 92.4%.
  REQUIRE(tune(uncapped, "rtp,,buy,,90%..95%\n", "--vary=bets.buy.spins --lock-strips").status == 0);
  CHECK(file()["bets"]["buy"]["spins"] == 13);
}

TEST_CASE_FIXTURE(Family, "the constants of logic vary, within their ranges") {
  REQUIRE(tune(kWithConstants, "", "--rtp=90% --vary=constants.LUCK --lock-strips").status == 0);
  CHECK(file()["constants"]["LUCK"] == 0.4);
  REQUIRE(tune(kWithConstants, "", "--rtp=80% --vary=constants.BONUS --lock-strips").status == 0);
  const auto weights = file()["constants"]["BONUS"]["weights"].get<std::vector<int>>();
  CHECK(weights[0] * 7 == weights[1] * 3);
  REQUIRE(tune(kWithConstants, "", "--rtp=95% --vary=constants.LUCK=0.2..0.3 --vary=constants.PRIZE --lock-strips")
              .status == 0);
  const nlohmann::json constants = file()["constants"];
  CHECK(constants["LUCK"] <= 0.3);
  CHECK(std::abs(constants["PRIZE"].get<double>() / 2 + constants["LUCK"].get<double>() - 0.95) <= 0.00005);
}

TEST_CASE_FIXTURE(Family, "a brief that cannot be met says which row is not, and why") {
  // Even if the bonus were always 3, the RTP would be 87.5%.
  const Outcome outcome =
      tune(kWithConstants, "rtp,,,,74%..76%\nrtp,rich,,,95%..96%\n", "--vary=constants.BONUS --lock-strips --json");
  CHECK(outcome.status == 1);
  const auto found = nlohmann::json::parse(outcome.out);
  CHECK(found["ok"] == false);
  CHECK(found["results"][0]["targets"][0]["ok"] == true);
  CHECK(found["results"][1]["targets"][0]["ok"] == false);
  CHECK(found["results"][1]["rtp"] > 0.86);
  CHECK(contains(found["results"][1]["binding_constraint"].get<std::string>(), "--vary"));
  CHECK(contains(check().out, "1 right, 1 wrong"));
}

TEST_CASE_FIXTURE(Family, "feature odds are held unless they are freed") {
  const std::string flags = "--rtp=85% --tolerance=1 --lock-symbol=A --lock-symbol=B --patience=40";
  const Outcome held = tune(kFamily, "", flags);
  CHECK(held.status == 1);
  CHECK(contains(held.out, "--free-odds"));
  CHECK(std::abs(enumerated().modes[1].entry_probability.value / (512 / 125000.0) - 1) <= 0.05);
  CHECK(tune(kFamily, "", flags + " --free-odds").status == 0);
  CHECK(tune(kFamily, "", flags + " --entry-odds=free=300..600").status == 0);
}

TEST_CASE_FIXTURE(Family, "so are the odds of a retrigger, and a bet with no target is named") {
  // Two free spins in ten show an S, so the one that is bought lasts 1.25 spins and returns 50%. 80% takes five.
  const std::string machine = R"({"format": 1, "name": "Again", "symbols": {"A": {}, "S": {}, "X": {}},
    "reels": [["A", "X"]], "pays": [{"pattern": ["A"], "pay": 1}],
    "modes": {"free": {"reels": [[["A", 4], ["S", 2], ["X", 4]]],
                       "extra_pays": [{"scatter": "S", "award": {"1": {"mode": "free", "spins": 1}}}]}},
    "bets": {"buy": {"cost": 1, "mode": "free"}}})";
  const std::string flags = "--bet=buy --rtp=80% --tolerance=1 --lock-symbol=A --patience=20";
  const Outcome held = tune(machine, "", flags);
  CHECK(held.status == 1);
  CHECK(contains(held.out, "Retrigger odds of free"));
  CHECK(enumerated({}, "buy").rtp.value == doctest::Approx(0.5));
  const Outcome freed = tune(machine, "", flags + " --free-odds");
  CHECK(enumerated({}, "buy").rtp.value == doctest::Approx(0.8));
  CHECK(contains(freed.err, "the RTP of plain play may have moved too"));
}

TEST_CASE_FIXTURE(Family, "an interrupted search keeps its best design, and leaves the output alone") {
  write("tuned.best.json", "somebody's");
  const std::string best = path("tuned.best-2.json");
  double miss = 1;
  // A slow build needs longer to come near.
  for (const double seconds : {0.5, 3.0, 20.0}) {
    if (miss < 0.02) break;
    std::filesystem::remove(best);
    const Outcome outcome = run_reelmath({"tune", write("game.json", kFamily), "-o", tuned, "--rtp=85%",
                                          "--tolerance=0.0000001%", "--patience=1e9", "--threads=1"},
                                         {.signal = SIGINT, .busy_seconds = seconds});
    CHECK(outcome.status == 130);
    REQUIRE(contains(outcome.err, best));
    miss = std::abs(analyze(Game(load_machine(best))).rtp.value - 0.85);
  }
  CHECK(miss < 0.02);
  CHECK(read_file(path("tuned.best.json")) == "somebody's");
  CHECK_FALSE(std::filesystem::exists(tuned));
}

TEST_CASE_FIXTURE(Family, "bad targets and paths are refused with their cause") {
  const std::string good = "rtp,,,,90%..91%\n";
  for (const auto& [rows, flags, cause] : std::vector<std::array<std::string, 3>>{
           {"rtp,,,,90..91\n", "", "needs its % sign"},
           {good + "rtp,,,,92%..93%\n", "", "row 3: the target \"92%..93%\" contradicts"},
           {"rtp,,by,,90%..91%\n", "", "did you mean \"buy\""},
           {good, "--rtp=90", "--rtp"},
           {good, "--vary=modes.fre.multiplier", "did you mean \"free\""},
           {good, "--vary=name", "no number or draw"},
           {good, "--vary=reels[0]", "tuned anyway"},
           {good, "--vary=modes", "layout"},
           {good, "--vary=bets.buy.cost=60..70", "outside its range"},
           {good, "--vary=bets.buy --vary=bets.buy.cost", "twice"}}) {
    const Outcome outcome = tune(kFamily, rows, flags);
    CHECK(outcome.status == 2);
    CHECK_MESSAGE(contains(outcome.err, cause), outcome.err);
  }
}

}  // namespace reelmath::testing
