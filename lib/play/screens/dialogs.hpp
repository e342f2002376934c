#pragma once

#include "play/screens/screen.hpp"

/// Boxes over the game. A choice closes the box and is passed on to the game as its key.
namespace reelmath::play {

std::unique_ptr<Screen> pause_dialog(bool has_picker);
std::unique_ptr<Screen> game_over_dialog(const Session& session, bool has_picker);

}  // namespace reelmath::play
