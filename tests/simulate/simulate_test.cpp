#include "simulate/simulate.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <map>

#include "common/games.hpp"
#include "common/small_machines.hpp"
#include "formats/machine_reader.hpp"
#include "simulate/replay.hpp"
#include "simulate/streams.hpp"
#include "support/errors.hpp"

namespace reelmath {
namespace {

Game free_spins_game() { return Game(read_machine(testing::kFreeSpins, "free.json")); }

bool covers(const Figure& figure, double exact) { return std::abs(figure.value - exact) <= kZ95 * *figure.std_error; }

}  // namespace

TEST_CASE("over 200 seeds, about 95% of the 95% intervals cover the exact figures") {
  const Game game = free_spins_game();
  std::map<std::string, int> covered;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Result result = simulate(game, {.rounds = 8 * kBlockRounds, .seed = seed});
    covered["RTP"] += static_cast<int>(covers(result.rtp, 5.0 / 6));
    covered["base hits"] += static_cast<int>(covers(result.base_hit_frequency, 5.0 / 16));
    covered["standard deviation"] += static_cast<int>(covers(result.std_dev, 1.818119));
    covered["free spins"] += static_cast<int>(covers(result.modes[1].spins_per_round, 1.0 / 3));
    covered["a rule's frequency"] += static_cast<int>(covers(result.rules[0].frequency, 2.0 / 16));
  }
  // 190 are expected, with a standard deviation of 3.1.
  for (const auto& figure : covered) {
    INFO(figure.first);
    CHECK(figure.second >= 180);
    CHECK(figure.second <= 198);
  }
}

TEST_CASE("any round can be replayed") {
  const Game game = free_spins_game();
  constexpr std::uint64_t kRounds = kBlockRounds + 500;
  const Result result = simulate(game, {.rounds = kRounds, .seed = 5});
  Replay replay(game, 5);
  Credits total;
  for (std::uint64_t round = 0; round < kRounds; ++round) total += replay.next().win;
  CHECK(game.to_double(total) / 2 / kRounds == doctest::Approx(result.rtp.value).epsilon(1e-12));
  CHECK(game.to_fraction(Replay(game, 5, result.sampling->best_round).next().win) == result.sampling->best_win);
}

TEST_CASE("a run to a precision is the run of that many rounds") {
  const Game game = free_spins_game();
  Result precise = simulate(game, {.rounds = kMostRounds, .precision = 0.003}, {.threads = 2});
  CHECK(kZ95 * *precise.rtp.std_error <= 0.003);
  // (1.96 × 1.818 ÷ 0.003)² is 1.41 million, and the counts that are tested lie an eighth apart.
  CHECK(precise.sampling->rounds < 1'650'000);
  Result counted = simulate(game, {.rounds = precise.sampling->rounds});
  precise.sampling->convergence = counted.sampling->convergence = {};
  CHECK(precise == counted);
}

TEST_CASE("an interrupted run reports an unbroken first part") {
  const Game game = free_spins_game();
  std::atomic<bool> stop = false;
  const auto stop_late = [&](const Progress& progress) { stop = progress.done > 20 * kBlockRounds; };
  const Result partial =
      simulate(game, {.rounds = kMostRounds}, {.threads = 3, .stop = &stop, .on_progress = stop_late});
  CHECK(partial.sampling->partial);
  CHECK(partial.distribution == simulate(game, {.rounds = partial.sampling->rounds}).distribution);
}

TEST_CASE("a forced board is drawn fairly among those that fit") {
  const Game game = testing::game_of(R"("reels": [[["S", 3], "A"], ["S", ["A", 2]]], "pays": [])");
  // One scatter: on the first reel with weight 3 × 2, or on the second with 1 × 1.
  Replay replay(game, 1);
  int on_first = 0;
  for (int round = 0; round < 1400; ++round) {
    const Spin spin = replay.next({.forced = {{"S", 1}}}).spins.front();
    REQUIRE(spin.stops[Reel(0)] != spin.stops[Reel(1)]);
    on_first += static_cast<int>(spin.stops[Reel(0)] == Stop(0));
  }
  CHECK(std::abs(on_first - 1200) < 55);
  CHECK_THROWS_WITH_AS(replay.next({.forced = {{"S", 3}}}), doctest::Contains("no board"), InputError);
}

TEST_CASE("an endless tumble or feature is an error that names the round") {
  const Game tumbling =
      testing::game_of(R"("reels": [["A"], ["A"]], "tumble": {}, "pays": [{"line": "A", "pay": {"2": 1}}])");
  CHECK_THROWS_WITH_AS(simulate(tumbling, {.rounds = 10}),
                       doctest::Contains("round 0 of seed 1: a tumble never ends: in mode \"base\", stops 0,0"),
                       InputError);
  const Game retriggering =
      testing::game_of(R"("reels": [["S"]], "pays": [{"scatter": "S", "award": {"1": {"spins": 2}}}])");
  CHECK_THROWS_WITH_AS(simulate(retriggering, {.rounds = 10}),
                       doctest::Contains("round 0 of seed 1: the round is still going"), InputError);
}

TEST_CASE("wins past 2^32 and their squares are tallied exactly") {
  const Game game = testing::game_of(R"("reels": [["A", "X"]], "pays": [{"line": "A", "pay": {"1": 4e18}}])");
  const Result result = simulate(game, {.rounds = 20'000});
  const double hits = result.hit_frequency.value;
  CHECK(result.rtp.value == doctest::Approx(4e18 * hits));
  CHECK(result.std_dev.value == doctest::Approx(4e18 * std::sqrt(hits * (1 - hits))).epsilon(1e-4));
}

}  // namespace reelmath
