#pragma once

#include "exact/walk/joint_walk.hpp"

namespace reelmath {

/// Whether the mode's wins are ways with certain pays and no awards, besides scatters.
bool suits_pair_walk(const Game& game, ModeId mode);

/// A stand-in for `walk_jointly` where the rules together have too many states, as ways on tall reels do. For each
/// outcome of the facts, it has the true probability, chance of no win, mean and mean square, and so gives every figure
/// but the distribution. It is no distribution itself: some of its weights are negative.
StandingWeights walk_in_pairs(const Scenario& scenario, std::span<const RuleReader> readers, const FactReader& facts,
                              GainTable& gains, Budget& budget);

}  // namespace reelmath
