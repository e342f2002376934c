#pragma once

#include "play/session.hpp"

namespace reelmath::play {

struct Options {
  SessionOptions session;
  std::uint64_t rounds = 0;           // to start on autoplay
  std::optional<std::string> record;  // the path of an asciicast
  bool sound = false;
  bool picker = false;  // open on the list of machines, and not on the first of them
};

/// Plays on the terminal until the player quits, and gives the last game played, if any. The terminal is given back
/// however it ends. Throws Interrupted, InputError or WriteError.
std::shared_ptr<const Session> play_on_terminal(std::vector<Machine> machines, const Options& options);

}  // namespace reelmath::play
