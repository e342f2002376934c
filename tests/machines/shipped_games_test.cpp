#include <doctest/doctest.h>

#include <span>

#include "audit/lint.hpp"
#include "common/paths.hpp"
#include "exact/analyze.hpp"
#include "formats/machine_reader.hpp"
#include "simulate/simulate.hpp"

namespace reelmath {
namespace {

Machine shipped(const std::string& name) { return load_machine(testing::source_path("machines/" + name + ".json")); }

/// Holds a figure to a range, with room for three standard errors where it was simulated.
void check_between(const Figure& figure, double least, double most) {
  const double margin = 3 * figure.std_error.value_or(0);
  CHECK(figure.value >= least - margin);
  CHECK(figure.value <= most + margin);
}

void check_balance(const Game& game, const Result& result) {
  check_between(result.rtp, 0.94, 0.965);
  check_between(result.hit_frequency, 0.2, 0.55);
  for (const ModeRow& feature : std::span(result.modes).subspan(1)) {
    check_between(feature.entry_probability, 1.0 / 250, 1.0 / 100);
  }
  CHECK(audit::lint_structure(game.machine()).empty());
}

}  // namespace

TEST_CASE("the line and ways games are balanced, by exact figures") {
  for (const std::string name : {"fruit-nine", "video-twenty", "ways-243", "expanding-wheel", "hold-and-spin"}) {
    INFO(name);
    const Game game(shipped(name));
    check_balance(game, analyze(game, {.distribution = false}));
  }
}

TEST_CASE("the games with tumbles or sticky wilds are balanced, within sampling error") {
  for (const std::string name : {"cluster-7x7", "anywhere-6x5", "sticky-wilds", "ways-117649", "bombs"}) {
    INFO(name);
    const Game game(shipped(name));
    check_balance(game, simulate(game, {.rounds = 30'000}));
  }
}

TEST_CASE("a bought bonus returns about as much as the game") {
  for (const std::string name : {"anywhere-6x5", "bombs"}) {
    INFO(name);
    check_between(simulate(Game(shipped(name), {.bet = "buy"}), {.rounds = 1000}).rtp, 0.94, 0.965);
  }
}

}  // namespace reelmath
