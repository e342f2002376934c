#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

#include "common/games.hpp"
#include "common/paths.hpp"
#include "exact/analyze.hpp"
#include "formats/machine_reader.hpp"
#include "simulate/simulate.hpp"
#include "solve/calculator.hpp"
#include "stats/blank_result.hpp"

namespace reelmath {
namespace {

using Case = nlohmann::ordered_json;

template <typename T>
std::optional<T> option_of(const Case& known, const char* name) {
  return known["options"].contains(name) ? std::optional(known["options"][name].get<T>()) : std::nullopt;
}

Game game_for(const Case& known, const std::filesystem::path& folder) {
  const auto variant = option_of<std::string>(known, "variant");
  const auto choose = option_of<std::string>(known, "choose");
  return playable_game(known.contains("file") ? load_machine(folder / known["file"].get<std::string>(), variant)
                                              : read_machine(known["machine"].dump(), "case", variant),
                       {option_of<int>(known, "lines"), option_of<int>(known, "coins").value_or(1),
                        option_of<std::string>(known, "bet"), std::vector(choose ? 1 : 0, choose.value_or(""))});
}

void check_tracked(const Result& result, const Case& rows) {
  REQUIRE(result.tracked.size() == rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    CHECK(result.tracked[i].name == rows[i]["name"]);
    CHECK(result.tracked[i].value.to_double() == rows[i]["value"]);
    CHECK(result.tracked[i].per_round.value ==
          doctest::Approx(rows[i]["per_round"].get<double>()).epsilon(1e-8).scale(1e-6));
  }
}

void check_answer(const Result& result, const Case& answer) {
  const std::map<std::string, double> figures{{"cost", result.cost.to_double()},
                                              {"rtp", result.rtp.value},
                                              {"hit_frequency", result.hit_frequency.value},
                                              {"std_dev", result.std_dev.value}};
  for (const auto& figure : answer.items()) {
    INFO(figure.key());
    if (figure.key() == "tracked") {
      check_tracked(result, figure.value());
      continue;
    }
    CHECK(figures.at(figure.key()) == doctest::Approx(figure.value().get<double>()).epsilon(1e-8).scale(1e-6));
  }
}

bool is_quick_to_enumerate(const Game& game) {
  return std::ranges::all_of(game.modes(), [](const Mode& mode) { return cycle_of(mode).value_or(1) <= 20'000; });
}

Result simulated_on_kernels(const Game& game, std::uint64_t rounds) {
  return simulate(game, {.rounds = rounds}, {.on_note = [](std::string_view note) {
                    CHECK_MESSAGE(note.find("plain evaluator") == std::string_view::npos, note);
                  }});
}

void check_case(const Case& known, const std::filesystem::path& folder) {
  INFO((known.contains("file") ? known["file"] : known["machine"]["name"]).dump(), known["options"].dump());
  const Game game = game_for(known, folder);
  const Result simulated = simulated_on_kernels(game, game.has_logic() ? 2000 : 5000);
  // Tumbling through 10^7 boards and more takes too long under sanitizers; bench/ checks those answers.
  if (game.mode(kBaseMode).tumble && cycle_of(game.mode(kBaseMode)).value_or(1) > 10'000'000) {
    const Result longer = simulate(game, {.rounds = 6'000'000});
    CHECK(std::abs(longer.rtp.value - known["answer"]["rtp"].get<double>()) < 0.01);  // four standard errors
    return;
  }
  const Result exact = analyze(game, {.distribution = false});
  check_answer(exact, known["answer"]);
  if (!game.has_sessions()) testing::check_within_error(simulated, exact);
  if (!known.contains("file") && is_quick_to_enumerate(game)) {
    check_answer(analyze(game, {.enumerate = true, .distribution = false}), known["answer"]);
  }
}

}  // namespace

TEST_CASE("the published machines give their answers") {
  const auto folder = testing::shared_path("cases");
  if (!folder) return;
  for (const Case& known : Case::parse(std::ifstream(*folder / "answers.json"))) check_case(known, *folder);
  CHECK(analyze(Game(load_machine(*folder / "atkins-diet.json"))).rtp_exact == "60651793523489/62498132721664");
  const Game sevens(load_machine(*folder / "blazing-7s.json"));
  testing::check_same_figures(analyze(sevens, {.enumerate = true}, {.threads = 2}), analyze(sevens));
}

TEST_CASE("the generated machines give their answers") {
  const auto folder = testing::shared_path("cases");
  if (!folder) return;
  for (const char* name : {"generated-lines.jsonl", "generated-boards.jsonl", "generated-memory.jsonl"}) {
    std::ifstream file(*folder / name);
    REQUIRE(file.is_open());
    for (std::string line; std::getline(file, line);) check_case(Case::parse(line), *folder);
  }
}

TEST_CASE("the generated machines with logic give their answers") {
  const auto folder = testing::shared_path("modern");
  if (!folder) return;
  std::ifstream file(*folder / "generated.jsonl");
  REQUIRE(file.is_open());
  for (std::string line; std::getline(file, line);) check_case(Case::parse(line), *folder);
}

TEST_CASE("the games with logic agree with their simulators, and are exact where an answer is") {
  const auto folder = testing::shared_path("modern");
  if (!folder) return;
  for (Case known : Case::parse(std::ifstream(*folder / "answers.json"))) {
    known["file"] = known["machine"].get<std::string>() + ".json";
    INFO(known["file"].dump(), known["options"].dump());
    const Game game = game_for(known, *folder);
    const auto expected = [&](const char* figure) { return known["simulated"][figure].get<double>(); };
    const std::uint64_t rounds = game.settings().bet ? 2'000 : 100'000;
    const Result simulated = simulated_on_kernels(game, rounds);
    CHECK(std::abs(simulated.rtp.value - expected("rtp")) < 5 * expected("std_dev") / std::sqrt(rounds));
    CHECK(std::abs(simulated.hit_frequency.value - expected("hit_frequency")) < 2.5 / std::sqrt(rounds));
    if (known["machine"] == "angler" || known["machine"] == "herd")
      check_answer(analyze(game, {.distribution = false}), {{"rtp", known["exact_rtp"]}});
  }
}

TEST_CASE("the slow pot, the rare feature and the three doors give their known returns") {
  const auto faults = testing::shared_path("faults");
  const auto modern = testing::shared_path("modern");
  if (!faults || !modern) return;
  const Calculator calculator({}, {.rounds = 200'000});
  CHECK(calculator.figures(Game(load_machine(*faults / "slow-pot.json"))).rtp.value ==
        doctest::Approx(0.95).epsilon(1e-9));
  const Figure rare = calculator.figures(Game(load_machine(*faults / "rare-feature.json"))).rtp;
  CHECK((rare.margin() < 0.001 && std::abs(rare.value - 0.94834) < 0.001));

  const Machine doors = load_machine(*modern / "three-doors.json");
  CHECK(calculator.figures(Game(doors)).rtp.verdict_interval.value().contains(0.96452));
  CHECK(calculator.figures(Game(doors, {.choose = {"worst"}})).rtp.value == doctest::Approx(0.82409).epsilon(5e-6));
}

}  // namespace reelmath
