#pragma once

#include "play/draw/canvas.hpp"

namespace reelmath::play {

/// The ANSI escapes and text that turn one frame into the next: all of it where `before` has another size.
/// Cells are only ever overwritten in place, and never cleared or scrolled first, so nothing flickers.
std::string repaint(const Canvas& frame, const Canvas& before);

}  // namespace reelmath::play
