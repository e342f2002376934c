#pragma once

#include "stats/result.hpp"

namespace reelmath::stake {

/// The longest odds at which Stake Engine takes a max win to be obtainable.
constexpr double kRarestMaxWin = 1e-7;

Credits win_of(const Game& game, const DistributionRow& row);

/// A table must end somewhere, even for a machine without a cap. This is its largest win that is obtainable, unless
/// that would leave out the top award, or wins that are worth 0.01 points of RTP.
std::optional<Credits> practical_max_win(const Game& game, const Result& figures);

}  // namespace reelmath::stake
