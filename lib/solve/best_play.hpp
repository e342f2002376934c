#pragma once

#include "machine/game.hpp"
#include "support/run_control.hpp"

namespace reelmath {

/// Makes a game that any engine can play: it has a Policy for the choices that `best` or `worst` leave open. Where none
/// can be found, the policy says why, and whatever comes to such a choice throws that. It depends on no seed.
Game playable_game(Machine machine, const Settings& settings = {}, const RunControl& control = {});

/// The same for a game that is already made, such as a what-if, unless it has a policy. For use within `solve/`.
Game with_policy(const Game& game, const RunControl& control = {});

}  // namespace reelmath
