#pragma once

#include "report/terminal.hpp"
#include "rules/events.hpp"

namespace reelmath::report {

/// What is needed to play a round again.
struct RoundOrigin {
  std::uint64_t seed = 0;
  std::uint64_t index = 0;
  bool staged = false;  // the user fixed something about its first spin
};

/// A round board by board, with the arithmetic of each win.
std::string round_text(const Game& game, const Round& round, const RoundOrigin& origin, const TerminalStyle& style);

std::string round_json(const Game& game, const Round& round, const RoundOrigin& origin);

}  // namespace reelmath::report
