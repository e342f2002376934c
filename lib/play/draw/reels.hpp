#pragma once

#include "machine/machine.hpp"
#include "play/draw/canvas.hpp"
#include "play/show/picture.hpp"

namespace reelmath::play {

/// How a symbol is shown.
struct Face {
  std::string label;
  Color color = color::kText;
};

/// A symbol goes by its name where the terminal cannot show its label, or only colour tells it from another.
Indexed<SymbolId, Face> symbol_faces(const Machine& machine, Look look);

/// The least room in which every mode's reels can be drawn.
Point least_reels_size(const Machine& machine);

/// Draws the reels in their frame, in the middle of `room` and as large as suits it.
void draw_reels(Canvas& canvas, Rect room, const Picture& picture, const Indexed<SymbolId, Face>& faces);

}  // namespace reelmath::play
