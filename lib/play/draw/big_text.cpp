#include "play/draw/big_text.hpp"

#include <algorithm>
#include <array>

namespace reelmath::play {
namespace {

constexpr int kLetterHeight = 5;

struct Letter {
  char character;
  std::string_view rows;  // from the top, with a space between them
};

constexpr std::array<Letter, 40> kFont{{
    {'0', "### #.# #.# #.# ###"},
    {'1', ".#. ##. .#. .#. ###"},
    {'2', "### ..# ### #.. ###"},
    {'3', "### ..# .## ..# ###"},
    {'4', "#.# #.# ### ..# ..#"},
    {'5', "### #.. ### ..# ###"},
    {'6', "### #.. ### #.# ###"},
    {'7', "#### ...# ..#. .#.. .#.."},
    {'8', "### #.# ### #.# ###"},
    {'9', "### #.# ### ..# ###"},
    {'A', ".#. #.# ### #.# #.#"},
    {'B', "##. #.# ##. #.# ##."},
    {'C', ".## #.. #.. #.. .##"},
    {'D', "##. #.# #.# #.# ##."},
    {'E', "### #.. ##. #.. ###"},
    {'F', "### #.. ##. #.. #.."},
    {'G', ".### #... #.## #..# .###"},
    {'H', "#.# #.# ### #.# #.#"},
    {'I', "### .#. .#. .#. ###"},
    {'J', "..# ..# ..# #.# .#."},
    {'K', "#..# #.#. ##.. #.#. #..#"},
    {'L', "#.. #.. #.. #.. ###"},
    {'M', "#...# ##.## #.#.# #...# #...#"},
    {'N', "#..# ##.# #.## #..# #..#"},
    {'O', ".##. #..# #..# #..# .##."},
    {'P', "##. #.# ##. #.. #.."},
    {'Q', ".##. #..# #..# #.#. .#.#"},
    {'R', "##. #.# ##. #.# #.#"},
    {'S', ".## #.. .#. ..# ##."},
    {'T', "### .#. .#. .#. .#."},
    {'U', "#.# #.# #.# #.# ###"},
    {'V', "#.# #.# #.# #.# .#."},
    {'W', "#...# #...# #.#.# ##.## #...#"},
    {'X', "#.# #.# .#. #.# #.#"},
    {'Y', "#.# #.# .#. .#. .#."},
    {'Z', "### ..# .#. #.. ###"},
    {'x', "... ... #.# .#. #.#"},
    {' ', ". . . . ."},
    {'.', ". . . . #"},
    {',', ".. .. .. .# #."},
}};

using Bitmap = std::array<std::string, kLetterHeight>;

std::optional<Bitmap> typeset(std::string_view text) {
  Bitmap bitmap;
  for (const char character : text) {
    const auto* letter = std::ranges::find(kFont, character, &Letter::character);
    if (letter == kFont.end()) return std::nullopt;
    const std::size_t width = letter->rows.find(' ');
    for (std::size_t row = 0; row < bitmap.size(); ++row) {
      if (!bitmap[row].empty()) bitmap[row] += '.';
      bitmap[row] += letter->rows.substr(row * (width + 1), width);
    }
  }
  return bitmap;
}

}  // namespace

bool write_big(Canvas& canvas, Rect rect, std::string_view text, Style style, int most_scale) {
  if (text.empty() || !canvas.look().unicode || 2 * rect.height < kLetterHeight) return false;
  const std::optional<Bitmap> bitmap = typeset(text);
  if (!bitmap) return false;
  // A line of the terminal is two square dots high.
  const int width = static_cast<int>(bitmap->front().size());
  const int scale = std::min({most_scale, rect.width / width, 2 * rect.height / kLetterHeight});
  if (scale < 1) return false;
  const int left = rect.x + (rect.width - width * scale) / 2;
  const int top = (2 * rect.height - kLetterHeight * scale + 1) / 2;
  const auto dot = [&](int x, int y) {
    return y >= top && y < top + kLetterHeight * scale && (*bitmap)[(y - top) / scale][x] == '#' ? 1 : 0;
  };
  constexpr std::u32string_view kBlocks = U" ▀▄█";
  for (int line = top / 2; 2 * line < top + kLetterHeight * scale; ++line) {
    for (int x = 0; x < width; ++x) {
      const int halves = dot(x, 2 * line) + 2 * dot(x, 2 * line + 1);
      if (halves != 0) canvas.fill({left + x * scale, rect.y + line, scale, 1}, style, kBlocks[halves]);
    }
  }
  return true;
}

}  // namespace reelmath::play
