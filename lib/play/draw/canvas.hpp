#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "play/draw/colors.hpp"

namespace reelmath::play {

/// What the terminal can show.
struct Look {
  bool color = true;
  bool palette = true;  // of 256 colours, and not just 8
  bool unicode = true;
};

struct Style {
  Color ink = color::kText;
  Color paper = color::kBackdrop;
  bool bold = false;
  /// These two stand in for colours where there are none.
  bool faint = false;
  bool inverse = false;
  bool operator==(const Style&) const = default;
};

constexpr Style kHeading{.ink = color::kGold, .bold = true};
constexpr Style kQuiet{.ink = color::kQuiet, .faint = true};
constexpr Style kBanner{.ink = color::kBlack, .paper = color::kGold, .bold = true, .inverse = true};

struct Point {
  int x = 0;
  int y = 0;
  bool operator==(const Point&) const = default;
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  int right() const { return x + width; }
  int bottom() const { return y + height; }
  bool contains(Point point) const { return point.x >= x && point.x < right() && point.y >= y && point.y < bottom(); }
  Rect inset(int across, int down) const { return {x + across, y + down, width - 2 * across, height - 2 * down}; }
  Rect centered(int w, int h) const { return {x + (width - w) / 2, y + (height - h) / 2, w, h}; }
  /// The nth line.
  Rect line(int n) const { return {x, y + n, width, 1}; }
};

/// One column of one line.
struct Glyph {
  static constexpr char32_t kRightHalf = 0;  // of the wide character before it

  char32_t character = U' ';
  char32_t accent = 0;
  Style style;
  bool operator==(const Glyph&) const = default;
};

enum class Border { kRound, kDouble, kHeavy };

/// A frame of the screen in memory. Nothing drawn on it can leave the grid or reach the terminal as a command.
class Canvas {
 public:
  Canvas() = default;
  Canvas(Point size, Look look);

  Look look() const { return look_; }
  Point size() const { return size_; }
  Rect area() const { return {0, 0, size_.x, size_.y}; }
  const Glyph& at(Point point) const { return glyphs_[point.y * size_.x + point.x]; }

  /// Drawing stays inside this until it is set again.
  void clip_to(Rect rect);
  void put(Point point, char32_t character, Style style);
  void fill(Rect rect, Style style, char32_t character = U' ');
  void border(Rect rect, Style style, Border kind = Border::kRound);
  /// Writes as much as fits on the first line of `rect`, and gives the column after it.
  int write(Rect rect, std::string_view text, Style style = {});
  void write_centered(Rect rect, std::string_view text, Style style = {});

  /// Makes a click in `rect` act as that key.
  void add_button(Rect rect, int key) { buttons_.push_back({rect, key}); }
  void remove_buttons() { buttons_.clear(); }
  std::optional<int> key_at(Point point) const;

 private:
  struct Button {
    Rect rect;
    int key;
  };
  Glyph& glyph(Point point) { return glyphs_[point.y * size_.x + point.x]; }
  void set(Point point, const Glyph& value);

  Point size_;
  Look look_;
  Rect clip_;
  std::vector<Glyph> glyphs_;
  std::vector<Button> buttons_;
};

/// Text broken at spaces into lines of at most that width.
std::vector<std::string> wrapped(std::string_view text, int width);

}  // namespace reelmath::play
