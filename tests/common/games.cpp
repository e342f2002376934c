#include "common/games.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>

#include "formats/machine_reader.hpp"
#include "solve/best_play.hpp"

namespace reelmath::testing {
namespace {

void check_close(double actual, double expected) {
  CHECK(std::abs(actual - expected) <= 1e-9 * std::abs(expected) + 1e-14);
}

void check_same_rows(const Result& actual, const Result& expected) {
  REQUIRE(actual.rules.size() == expected.rules.size());
  for (std::size_t row = 0; row < actual.rules.size(); ++row) {
    check_close(actual.rules[row].frequency.value, expected.rules[row].frequency.value);
    check_close(actual.rules[row].rtp.value, expected.rules[row].rtp.value);
    CHECK(actual.rules[row].hits == expected.rules[row].hits);
  }
  REQUIRE(actual.tracked.size() == expected.tracked.size());
  for (std::size_t row = 0; row < actual.tracked.size(); ++row)
    check_close(actual.tracked[row].per_round.value, expected.tracked[row].per_round.value);
  for (std::size_t row = 0; row < actual.modes.size(); ++row) {
    check_close(actual.modes[row].spins_per_round.value, expected.modes[row].spins_per_round.value);
    check_close(actual.modes[row].entry_probability.value, expected.modes[row].entry_probability.value);
  }
}

/// The probability of a win of at most so many credits.
double cumulative(const Result& result, double win) {
  double sum = 0;
  for (const DistributionRow& row : result.distribution->rows) sum += row.win <= win ? row.probability : 0;
  return sum;
}

void check_share(double simulated, double exact, double rounds) {
  CHECK(std::abs(simulated - exact) <= 5 * std::sqrt(std::max(0.0, exact * (1 - exact)) / rounds) + 5 / rounds);
}

}  // namespace

Game game_of(std::string_view keys, const Settings& settings) {
  const std::string_view symbols =
      keys.find("\"symbols\"") != std::string_view::npos
          ? ""
          : R"("symbols": {"A": {"tags": ["high"]}, "B": {"tags": ["high"]}, "C": {}, "S": {}, "W": {}, "X": {}},)";
  const std::string text = fmt::format(R"({{"format": 1, "name": "Test", {} {}}})", symbols, keys);
  return playable_game(read_machine(text, "test.json"), settings);
}

void check_same_figures(const Result& actual, const Result& expected) {
  CHECK(actual.rtp_exact == expected.rtp_exact);
  check_close(actual.rtp.value, expected.rtp.value);
  check_close(actual.hit_frequency.value, expected.hit_frequency.value);
  check_close(actual.base_hit_frequency.value, expected.base_hit_frequency.value);
  check_close(1 + actual.std_dev.value, 1 + expected.std_dev.value);
  check_same_rows(actual, expected);
  if (!actual.distribution || !expected.distribution) return;
  for (const double bets : {0.0, 1.0, 3.0, 10.0, 50.0}) {
    check_close(cumulative(actual, bets * actual.cost.to_double()),
                cumulative(expected, bets * actual.cost.to_double()));
  }
}

void check_within_error(const Result& simulated, const Result& exact) {
  const auto rounds = static_cast<double>(simulated.sampling->rounds);
  CHECK(std::abs(simulated.rtp.value - exact.rtp.value) <= 6 * exact.std_dev.value / std::sqrt(rounds) + 1e-9);
  check_share(simulated.hit_frequency.value, exact.hit_frequency.value, rounds);
  check_share(simulated.base_hit_frequency.value, exact.base_hit_frequency.value, rounds);
  if (exact.cap) check_share(simulated.cap->probability.value, exact.cap->probability.value, rounds);
  for (std::size_t row = 0; row < exact.modes.size(); ++row) {
    check_share(simulated.modes[row].entry_probability.value, exact.modes[row].entry_probability.value, rounds);
  }
  if (!exact.distribution || exact.distribution->banded) return;
  for (const double bets : {1.0, 3.0, 10.0, 50.0}) {
    const double win = bets * exact.cost.to_double();
    check_share(cumulative(simulated, win), cumulative(exact, win), rounds);
  }
}

}  // namespace reelmath::testing
