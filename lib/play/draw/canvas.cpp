#include "play/draw/canvas.hpp"

#include <algorithm>
#include <array>

#include "support/text.hpp"

namespace reelmath::play {
namespace {

char32_t ascii_for(char32_t character) {
  constexpr std::u32string_view kFancy = U"╭╮╰╯─│╔╗╚╝═║┏┓┗┛━┃×·▶◀●•±↑↓┄▂▄▆█";
  constexpr std::u32string_view kPlain = U"++++-|####=#****=!x-><o*~^v.====";
  static_assert(kFancy.size() == kPlain.size());
  const std::size_t place = kFancy.find(character);
  return place < kPlain.size() ? kPlain[place] : U'?';
}

}  // namespace

Canvas::Canvas(Point size, Look look)
    : size_(size), look_(look), clip_(area()), glyphs_(static_cast<std::size_t>(size.x * size.y)) {}

void Canvas::clip_to(Rect rect) {
  const Point first{std::max(rect.x, 0), std::max(rect.y, 0)};
  clip_ = {first.x, first.y, std::min(rect.right(), size_.x) - first.x, std::min(rect.bottom(), size_.y) - first.y};
}

/// Covering either half of a wide character blanks the other.
void Canvas::set(Point point, const Glyph& value) {
  Glyph* target = &glyph(point);
  if (target->character == Glyph::kRightHalf) target[-1] = {.style = target->style};
  if (point.x + 1 < size_.x && target[1].character == Glyph::kRightHalf) target[1].character = U' ';
  *target = value;
}

void Canvas::put(Point point, char32_t character, Style style) {
  if (!clip_.contains(point)) return;
  set(point, {character < 0x80 || look_.unicode ? character : ascii_for(character), 0, style});
}

void Canvas::fill(Rect rect, Style style, char32_t character) {
  const int left = std::max(rect.x, clip_.x);
  const int right = std::min(rect.right(), clip_.right());
  if (left >= right) return;
  for (int y = std::max(rect.y, clip_.y); y < std::min(rect.bottom(), clip_.bottom()); ++y) {
    put({right - 1, y}, character, style);
    put({left, y}, character, style);
    std::fill_n(&glyph({left, y}), right - left, Glyph(at({left, y})));
  }
}

void Canvas::border(Rect rect, Style style, Border kind) {
  constexpr std::array<std::u32string_view, 3> kPieces{U"╭╮╰╯─│", U"╔╗╚╝═║", U"┏┓┗┛━┃"};
  const std::u32string_view pieces = kPieces[static_cast<int>(kind)];
  for (const int y : {rect.y, rect.bottom() - 1}) fill({rect.x, y, rect.width, 1}, style, pieces[4]);
  for (const int x : {rect.x, rect.right() - 1}) fill({x, rect.y, 1, rect.height}, style, pieces[5]);
  put({rect.x, rect.y}, pieces[0], style);
  put({rect.right() - 1, rect.y}, pieces[1], style);
  put({rect.x, rect.bottom() - 1}, pieces[2], style);
  put({rect.right() - 1, rect.bottom() - 1}, pieces[3], style);
}

int Canvas::write(Rect rect, std::string_view text, Style style) {
  const std::string safe = printable(text);
  Point point{rect.x, rect.y};
  Glyph* last = nullptr;
  for (std::string_view rest = safe; !rest.empty();) {
    const std::string_view start = rest;
    const char32_t character = take_character(rest);
    const int width = character < 0x80 ? 1 : display_width(start.substr(0, start.size() - rest.size()));
    if (point.x + width > rect.right()) break;
    if (width == 0) {
      if (last != nullptr && look_.unicode && last->accent == 0) last->accent = character;
    } else if (clip_.contains(point) && clip_.contains({point.x + width - 1, point.y})) {
      if (width == 2) put({point.x + 1, point.y}, U' ', style);
      put(point, character, style);
      last = &glyph(point);
      if (width == 2 && look_.unicode) last[1].character = Glyph::kRightHalf;
    }
    point.x += width;
  }
  return point.x;
}

void Canvas::write_centered(Rect rect, std::string_view text, Style style) {
  write(rect.centered(std::min(rect.width, display_width(printable(text))), rect.height), text, style);
}

std::optional<int> Canvas::key_at(Point point) const {
  for (const Button& button : buttons_) {
    if (button.rect.contains(point)) return button.key;
  }
  return std::nullopt;
}

std::vector<std::string> wrapped(std::string_view text, int width) {
  std::vector<std::string> lines(1);
  for (const std::string& word : split(printable(text), ' ')) {
    if (!lines.back().empty() && display_width(lines.back()) + 1 + display_width(word) > width) lines.emplace_back();
    lines.back() += (lines.back().empty() ? "" : " ") + word;
  }
  return lines;
}

}  // namespace reelmath::play
