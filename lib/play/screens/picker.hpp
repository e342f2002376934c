#pragma once

#include "play/play.hpp"
#include "play/screens/screen.hpp"

namespace reelmath::play {

/// The title, and a list of machines from which to open a game.
std::unique_ptr<Screen> picker_screen(std::vector<Machine> machines, const Options& options, Shared& shared);

}  // namespace reelmath::play
