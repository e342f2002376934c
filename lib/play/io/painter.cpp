#include "play/io/painter.hpp"

#include <array>
#include <charconv>

namespace reelmath::play {
namespace {

class Painter {
 public:
  explicit Painter(Look look) : look_(look) {}

  void paint(Point point, const Glyph& glyph) {
    if (cursor_ != point) {
      add("\x1b[", point.y + 1);
      add(";", point.x + 1);
      text_ += 'H';
    }
    set_style(glyph);
    add_character(glyph.character);
    if (glyph.accent != 0) add_character(glyph.accent);
    // After a wide character this is short of the next cell, so terminals that disagree on its width are put right.
    cursor_ = {point.x + 1, point.y};
  }

  std::string finish() && { return text_.empty() ? "" : std::move(text_) + "\x1b[m"; }

 private:
  void add(std::string_view prefix, int number) {
    std::array<char, 12> digits{};
    text_.append(prefix).append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
  }

  void add_character(char32_t character) {
    constexpr std::array<unsigned, 4> kLeadBits{0, 0xc0, 0xe0, 0xf0};
    const int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    text_ += static_cast<char>(kLeadBits[more] | character >> (6 * more));
    for (int i = more - 1; i >= 0; --i) text_ += static_cast<char>(0x80U | (character >> (6 * i) & 0x3fU));
  }

  void set_style(const Glyph& glyph) {
    const Style& style = glyph.style;
    if (style_ == style) return;
    if (style_ && look_.color && glyph.character == U' ' && style_->paper == style.paper) return;
    const bool has_palette = look_.color && look_.palette;
    text_ += style.bold ? "\x1b[0;1" : "\x1b[0";
    if (style.faint && !has_palette) text_ += ";2";
    if (has_palette) {
      add(";38;5;", style.ink);
      add(";48;5;", style.paper);
    } else if (look_.color) {
      add(";3", basic_color(style.ink));
      add(";4", basic_color(style.paper));
    } else if (style.inverse) {
      text_ += ";7";
    }
    text_ += 'm';
    style_ = style;
  }

  Look look_;
  std::string text_;
  std::optional<Point> cursor_;
  std::optional<Style> style_;
};

}  // namespace

std::string repaint(const Canvas& frame, const Canvas& before) {
  const bool anew = frame.size() != before.size();
  Painter painter(frame.look());
  for (Point point; point.y < frame.size().y; ++point.y) {
    for (point.x = 0; point.x < frame.size().x; ++point.x) {
      const Glyph& glyph = frame.at(point);
      if (glyph.character != Glyph::kRightHalf && (anew || glyph != before.at(point))) painter.paint(point, glyph);
    }
  }
  return std::move(painter).finish();
}

}  // namespace reelmath::play
