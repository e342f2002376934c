#pragma once

#include "play/draw/canvas.hpp"

namespace reelmath::play {

/// A key that is named on the screen, where it can be clicked.
struct Button {
  int key = 0;
  std::string key_name;
  std::string label;
  bool enabled = true;
  bool on = false;
};

/// Draws the buttons in the middle of one line.
void draw_buttons(Canvas& canvas, Rect line, const std::vector<Button>& buttons);

/// The top line: a title on the left, and a note on the right.
void draw_title_bar(Canvas& canvas, std::string_view title, std::string_view note = "");

}  // namespace reelmath::play
