#include "simulate/replay.hpp"

#include <doctest/doctest.h>

#include "batch/round_filter.hpp"
#include "common/games.hpp"
#include "simulate/simulator.hpp"
#include "simulate/streams.hpp"

namespace reelmath {
namespace {

/// Games whose spins are numbered, are keyed, and carry a session. One round in 64 has free spins, and one spin in 512
/// wins the rule Top.
std::vector<Game> games_of_each_stream() {
  const std::string keys = R"(
      "reels": [{"odds": {"A": 1, "B": 2, "S": 2, "X": 3}}, {"odds": {"A": 1, "B": 2, "S": 2, "X": 3}},
                {"odds": {"A": 1, "B": 2, "S": 2, "X": 3}}],
      "pays": [{"name": "Top", "line": "A", "pay": {"3": 50}}, {"line": "B", "pay": {"1+": 1}},
               {"scatter": "S", "award": {"3": {"mode": "free", "spins": 3}}}],
      "modes": {"free": {"multiplier": 2}})";
  const auto with_pot = [&](const std::string& lasts) {
    return testing::game_of(keys + R"(, "vars": {"pot": {"start": 0, "lasts": ")" + lasts + R"json("}},
        "on_board": ["pot += count('X')", "if pot > 2:", "  pay('Pot', pot)", "  pot = 0"])json");
  };
  return {testing::game_of(keys), with_pot("round"), with_pot("session")};
}

std::vector<Credits> next_wins(Replay& replay) {
  std::vector<Credits> wins(200);
  for (Credits& win : wins) win = replay.next().win;
  return wins;
}

}  // namespace

TEST_CASE("a leap to any round finds what playing up to it does") {
  // The third block is the second of its player, who begins with a warm-up.
  constexpr std::uint64_t kEnd = 2 * kBlockRounds + 1000;
  for (const Game& game : games_of_each_stream()) {
    Replay in_turn(game, 4);
    in_turn.set_detail(Detail::kResults);
    std::vector<Credits> wins(kEnd);
    for (Credits& win : wins) win = in_turn.next().win;

    Simulator simulator(game, 4, "", {});
    Replay leaping(game, 4);
    for (const std::uint64_t round : {kEnd - 200, kBlockRounds - 200, kBlockRounds + 3, kBlockRounds + 210,
                                      2 * kBlockRounds - 100, std::uint64_t{5000}, kBlockRounds}) {
      CAPTURE(round);
      const std::vector expected(&wins[round], &wins[round] + 200);
      leaping.go_to(round, simulator);
      CHECK(next_wins(leaping) == expected);
      Replay fresh(game, 4, round);
      CHECK(next_wins(fresh) == expected);
    }
  }
}

TEST_CASE("the kernels rule out most rounds for a filter, and none that passes") {
  using Conditions = batch::RoundFilter::Conditions;
  for (const Game& game : games_of_each_stream()) {
    Simulator simulator(game, 4, "", {});
    Replay replay(game, 4, kBlockRounds);
    replay.set_detail(Detail::kResults);
    std::vector<Round> rounds(kBlockRounds);
    for (Round& round : rounds) round = replay.next();

    for (const Conditions& conditions :
         {Conditions{.min_win = 50}, Conditions{.mode = "free"}, Conditions{.rule = "Top"},
          Conditions{.min_win = 4, .rule = "Top", .mode = "free"}}) {
      const batch::RoundFilter filter(game, conditions);
      const std::vector<int> candidates = filter.candidates(simulator, 0, 1, kBlockRounds);
      std::vector<int> passing;
      for (int index = 0; index < std::ssize(rounds); ++index) {
        if (filter.passes(rounds[index])) passing.push_back(index);
      }
      CHECK(std::ranges::includes(candidates, passing));
      CHECK(candidates.size() <= 128 * passing.size() + 200);
      CHECK((!passing.empty() || conditions.mode));
    }
  }
}

}  // namespace reelmath
