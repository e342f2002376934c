#pragma once

#include "play/draw/canvas.hpp"

namespace reelmath::play {

/// Writes in block letters, as large as fit, up to `most_scale`. Draws nothing and returns false where the smallest do
/// not fit, or the font or the terminal lacks a character.
bool write_big(Canvas& canvas, Rect rect, std::string_view text, Style style, int most_scale);

}  // namespace reelmath::play
