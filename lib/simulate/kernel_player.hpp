#pragma once

#include <functional>

#include "simulate/lane_player.hpp"
#include "simulate/plain_player.hpp"

namespace reelmath {

/// Plays on the kernels. They meet a fault ahead of its round, and have less room for a win, so a block that they give
/// up goes to the plain evaluator, which has the last word.
class KernelPlayer final : public BlockPlayer {
 public:
  KernelPlayer(const Game& game, std::uint64_t seed, const ModeKernels& kernels, const LaneOps& ops, StopCheck stop)
      : new_lanes_([=, &game, &kernels, &ops] { return std::make_unique<LanePlayer>(game, seed, kernels, ops, stop); }),
        lanes_(new_lanes_()),
        plain_(game, seed, stop) {}

  const BlockOutcome& play(std::uint64_t block, int rounds, RoundState& player) override;
  const BlockOutcome& play_on(std::uint64_t block, std::span<const Situation> rounds) override;

 private:
  std::function<std::unique_ptr<LanePlayer>()> new_lanes_;
  std::unique_ptr<LanePlayer> lanes_;
  PlainPlayer plain_;
};

}  // namespace reelmath
