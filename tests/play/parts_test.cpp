#include <doctest/doctest.h>

#include "common/paths.hpp"
#include "formats/machine_reader.hpp"
#include "play/draw/canvas.hpp"
#include "play/io/speaker.hpp"
#include "play/session.hpp"

namespace reelmath::play {
namespace {

Session session_at(const std::string& name, const SessionOptions& options) {
  return {load_machine(testing::source_path("machines/" + name + ".json")), options};
}

std::u32string first_line(const Canvas& canvas) {
  std::u32string text;
  for (int x = 0; x < canvas.size().x; ++x) {
    const char32_t character = canvas.at({x, 0}).character;
    text += character == Glyph::kRightHalf ? U'_' : character;
  }
  return text;
}

}  // namespace

TEST_CASE("a bet that cannot be afforded drops to one that can") {
  Session classic = session_at(
      "red-white-blue", {.settings = {.coins = 3}, .staging = {.stops = {Stop(0), Stop(4), Stop(3)}}, .credits = 5});
  classic.start_round();
  CHECK_FALSE(classic.is_over());
  classic.settle();
  CHECK(classic.credits() == 2);
  CHECK(classic.game().cost() == 2);
  classic.bet_one();
  CHECK(classic.game().cost() == 1);

  CHECK(session_at("video-twenty", {.credits = 7}).game().settings().lines == 7);
  CHECK(session_at("bombs", {.settings = {.bet = "buy"}, .credits = 500}).game().cost() == 20);
}

TEST_CASE("lines and bought bonuses step and wrap, and the rounds go on") {
  Session fruit = session_at("fruit-nine", {.first_round = 5000});
  CHECK(fruit.credits() == 900);
  fruit.next_lines();
  fruit.next_lines();
  CHECK(fruit.game().cost() == 2);
  fruit.bet_max();
  CHECK(fruit.game().cost() == 9);
  CHECK(fruit.next_index() == 5000);

  Session bombs = session_at("bombs", {});
  bombs.next_bet();
  CHECK(bombs.game().settings().bet == "buy");
  bombs.next_bet();
  CHECK(bombs.game().cost() == 20);
}

TEST_CASE("wide characters and escapes do not break the grid") {
  Canvas canvas({7, 1}, {});
  canvas.write(canvas.area(), "龍虎鯉鶴");
  CHECK(first_line(canvas) == U"龍_虎_鯉_ ");
  canvas.write({1, 0, 2, 1}, "ab");
  CHECK(first_line(canvas) == U" ab 鯉_ ");
  canvas.write(canvas.area(), "\x1b[2J");
  CHECK(first_line(canvas) == U"\\x1b[2J");

  Canvas plain({5, 1}, {.unicode = false});
  plain.write(plain.area(), "龍×─a");
  CHECK(first_line(plain) == U"? x-a");
}

TEST_CASE("colours are read by name and by number") {
  CHECK(parse_color("#ff8700") == 208);
  CHECK(parse_color("Orange") == 208);
  CHECK_FALSE(parse_color("#ff87zz"));
  CHECK(basic_color(*parse_color("red")) == 1);
}

TEST_CASE("a cue is a WAV file") {
  const std::string wav = synthesize(Cue::kStop);
  CHECK(wav.substr(8, 8) == "WAVEfmt ");
  CHECK(wav.size() == 44 + 2 * 960);  // 0.06 s of 16-bit samples at 16 kHz
}

}  // namespace reelmath::play
