#pragma once

#include <gmpxx.h>

#include "stats/result.hpp"

namespace reelmath {

/// The combinations of a mode's reels, weights counted. None where it has several reel sets or drawn heights.
std::optional<mpz_class> cycle_of(const Mode& mode);

/// A result with all that follows from the game alone, and figures of 0.
Result blank_result(const Game& game);

/// Fills in `jackpots` from the rows of the rules and modes.
void add_jackpots(const Game& game, Result& result);

}  // namespace reelmath
