#pragma once

#include "rules/events.hpp"

/// How the reels move. Times are in seconds, and distances in cells.
namespace reelmath::play {

/// One reel's run, from the start of the spin.
struct ReelMotion {
  double duration = 0;
  int distance = 0;
  /// From when the reel is marked because an award hangs on it.
  std::optional<double> anticipated_from;

  /// How far the reel still has to go. It never grows, and is exactly 0 from `duration` on.
  double remaining(double time) const;
};

/// The reels stop from the left. Once the stopped ones are a scatter short of an award, each gap is longer.
Indexed<Reel, ReelMotion> plan_motion(const Game& game, const Spin& spin);

}  // namespace reelmath::play
