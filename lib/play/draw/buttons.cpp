#include "play/draw/buttons.hpp"

#include "support/text.hpp"

namespace reelmath::play {

void draw_buttons(Canvas& canvas, Rect line, const std::vector<Button>& buttons) {
  int width = -1;
  for (const Button& button : buttons) width += display_width(button.key_name + button.label) + 2;
  const std::string pad = width + 2 * std::ssize(buttons) <= line.width ? " " : "";
  width += static_cast<int>(2 * pad.size() * buttons.size());
  Rect place = line.centered(std::min(width, line.width), 1);
  for (const Button& button : buttons) {
    Style key{color::kGold, color::kButton, true};
    Style label{color::kText, color::kButton};
    if (button.on) key = label = kBanner;
    if (!button.enabled) key = label = {.ink = color::kDimmed, .paper = color::kTile, .faint = true};
    const int left = place.x;
    place.x = canvas.write(place, pad + button.key_name, key);
    place.x = canvas.write(place, " " + button.label + pad, label) + 1;
    if (button.enabled) canvas.add_button({left, line.y, place.x - 1 - left, 1}, button.key);
  }
}

void draw_title_bar(Canvas& canvas, std::string_view title, std::string_view note) {
  const Rect bar = canvas.area().line(0);
  const int note_width = display_width(note);
  canvas.fill(bar, {.paper = color::kTile});
  canvas.write({1, 0, bar.width - note_width - 3, 1}, title, {color::kGold, color::kTile, true});
  canvas.write({bar.width - note_width - 1, 0, note_width, 1}, note, {.ink = color::kQuiet, .paper = color::kTile});
}

}  // namespace reelmath::play
