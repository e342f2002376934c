#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <csignal>

#include "common/paths.hpp"
#include "common/program.hpp"
#include "formats/json/parser.hpp"
#include "formats/machine_reader.hpp"
#include "play/emulator.hpp"
#include "play/pseudo_terminal.hpp"
#include "simulate/simulate.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace reelmath {
namespace {

using testing::contains;
using testing::PseudoTerminal;

constexpr const char* kClassic = "machines/red-white-blue.json";

/// "and 1,234 credits left", by the simulator.
std::string simulated_wallet(const std::string& path, int credits, std::uint64_t rounds, std::uint64_t seed) {
  const Game game(load_machine(testing::source_path(path)));
  const double staked = game.cost().to_double() * static_cast<double>(rounds);
  const double rtp = simulate(game, {.rounds = rounds, .seed = seed}).rtp.value;
  return "and " + with_separators(std::lround(credits + staked * (rtp - 1))) + " credits left";
}

}  // namespace

TEST_CASE("the credits after spinning on a terminal are the simulator's") {
  PseudoTerminal play({"machines/video-twenty.json", "--seed", "7"});
  REQUIRE(play.shows("CREDITS 2,000"));
  play.type(repeated(" \r", 60) + "q");
  CHECK(play.wait_for_exit() == 0);
  CHECK(contains(play.output(), "Played 60 rounds"));
  CHECK(contains(play.output(), simulated_wallet("machines/video-twenty.json", 2000, 60, 7)));
  CHECK(play.is_given_back());
}

TEST_CASE("with no terminal the rounds are printed, and the credits are the simulator's") {
  const std::string path = testing::source_path("machines/bombs.json");
  const auto outcome = testing::run_reelmath({"play", path, "--seed", "3", "--rounds", "400", "--credits", "9000"});
  CHECK(contains(outcome.out, "seed 3, round 399"));
  CHECK(contains(outcome.out, simulated_wallet("machines/bombs.json", 9000, 400, 3)));
  CHECK(testing::run_reelmath({"play", path}).status == 2);
  CHECK(contains(testing::run_reelmath({"play", path, "--rounds", "1", "--credits", "19"}).err, "smallest bet is 20"));
}

TEST_CASE("a round runs to its banner by itself, and the bet cannot change on the way") {
  PseudoTerminal play({kClassic, "--stops", "44,9,27"});
  play.click("Bet max");
  REQUIRE(play.shows("BET 3 (3 coins)"));
  play.type("b");
  REQUIRE(play.shows("BET 1 (1 coin)"));
  play.type("b.b.");
  REQUIRE(play.shows("Red 7, white 7, blue 7 on line 1: 4,800 credits"));
  CHECK(play.shows("CREDITS 98 "));
  play.type("t ");
  CHECK(play.shows("BIG WIN 4,800"));
  CHECK(play.shows("CREDITS 4,898"));
  CHECK(play.shows("BET 2 (2 coins)"));
  play.type("v");
  CHECK(play.shows("stops 44,9,27"));
  play.type("v");
  CHECK(play.shows("86.577%"));  // 226,954 in 262,144 at one coin, and 3 more for the red 7s at two
}

TEST_CASE("pause, the pay table and help open over the game, and game over restarts") {
  PseudoTerminal play({kClassic, "--credits", "1", "--stops", "0,4,3"});
  REQUIRE(play.shows("Press Space"));
  play.type("p");
  play.click("Resume");
  play.type("i");
  REQUIRE(play.shows("Three white 7s"));
  play.type("i?");
  REQUIRE(play.shows("Skip to the result"));
  play.type("? \r");
  REQUIRE(play.shows("GAME OVER"));
  CHECK(play.shows("CREDITS 0 "));
  play.click("Restart");
  CHECK(play.shows("CREDITS 1 "));
}

TEST_CASE("the picker opens a game, and the game leads back to it") {
  PseudoTerminal play({});
  play.click("Jade River");
  REQUIRE(play.shows("243 ways"));
  play.type("\r");
  REQUIRE(play.shows("CREDITS 2,500"));
  play.type("po");
  CHECK(play.shows("Choose a machine"));
}

TEST_CASE("a window that is too small gets a message, and recovers") {
  PseudoTerminal play({kClassic});
  REQUIRE(play.shows("Q Quit"));
  play.resize(40, 10);
  REQUIRE(play.shows("too small"));
  play.resize(200, 60);
  CHECK(play.shows("CREDITS 100"));
}

TEST_CASE("the terminal is given back, however the game ends") {
  PseudoTerminal play({kClassic});
  REQUIRE(play.shows("Q Quit"));
  CHECK_FALSE(play.is_given_back());
  SUBCASE("Ctrl-C") { play.type(" \x03"); }
  SUBCASE("SIGTERM") { play.send(SIGTERM); }
  SUBCASE("Ctrl-Z, and then Ctrl-C") {
    play.type("\x1a");
    CHECK(play.wait_until([&] { return contains(play.output(), "?1049l"); }));
    play.send(SIGCONT);
    CHECK(play.wait_until([&] { return play.output().rfind("?1049h") > play.output().rfind("?1049l"); }));
    play.type("\x03");
  }
  CHECK(play.wait_for_exit() == 130);
  CHECK(play.is_given_back());
}

TEST_CASE("an error in a round is told after the terminal is given back") {
  const testing::TempFolder folder;
  PseudoTerminal play({folder.write("endless.json", R"({"format": 1, "name": "Endless", "symbols": {"A": {}}, "bet": 1,
      "reels": [["A"]], "tumble": {}, "pays": [{"scatter": "A", "pay": {"1": 1}}]})")});
  REQUIRE(play.shows("Q Quit"));
  play.type(" ");
  CHECK(play.wait_for_exit() == 2);
  CHECK(play.is_given_back());
  CHECK(play.output().rfind("never ends") > play.output().rfind("?1049l"));
  CHECK(contains(play.output(), "never ends"));
}

TEST_CASE("NO_COLOR and an ASCII locale are honoured, and the bell stands in for a player") {
  PseudoTerminal play({kClassic, "--stops", "44,9,27", "--sound"}, {"NO_COLOR=1", "LC_ALL=C"});
  REQUIRE(play.shows("Q Quit"));
  play.type(" \r");
  CHECK(play.shows("W7"));
  CHECK(play.wait_until([&] { return contains(play.output(), "\a"); }));
  CHECK_FALSE(contains(play.output(), "38;5;"));
  CHECK(std::ranges::all_of(play.output(), [](unsigned char byte) { return byte < 0x80; }));
}

TEST_CASE("a recording plays back to the same screen") {
  const testing::TempFolder folder;
  PseudoTerminal play({kClassic, "--stops", "44,9,27", "--record", folder.path("play.cast")});
  REQUIRE(play.shows("Q Quit"));
  play.type(" \r");
  REQUIRE(play.shows("CREDITS 2,499"));
  play.send(SIGTERM);
  play.wait_for_exit();

  const std::vector<std::string> lines = split(trimmed(read_file(folder.path("play.cast"))), '\n');
  CHECK(lines.front() == R"({"version": 2, "width": 80, "height": 24})");
  testing::Emulator screen(80, 24);
  for (std::size_t i = 1; i < lines.size(); ++i) screen.feed(parse_json(lines[i], "event").items().at(2).text());
  CHECK(screen.find("CREDITS 2,499"));
  CHECK(screen.find("▶"));
}

}  // namespace reelmath
