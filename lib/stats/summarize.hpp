#pragma once

#include "stats/result.hpp"
#include "stats/tally.hpp"

namespace reelmath {

/// The RTP of a tally of at least one round.
Figure simulated_rtp(const Game& game, const Tally& tally);

/// All the figures of a tally of at least one round, with their errors.
Result summarize(const Game& game, const Tally& tally, std::uint64_t seed);

}  // namespace reelmath
