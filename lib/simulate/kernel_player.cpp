#include "simulate/kernel_player.hpp"

#include "support/errors.hpp"

namespace reelmath {

const BlockOutcome& KernelPlayer::play(std::uint64_t block, int rounds, RoundState& player) {
  const RoundState before = player;
  try {
    return lanes_->play(block, rounds, player);
  } catch (const InputError&) {
    lanes_ = new_lanes_();
    player = before;
    return plain_.play(block, rounds, player);
  }
}

const BlockOutcome& KernelPlayer::play_on(std::uint64_t block, std::span<const Situation> rounds) {
  try {
    return lanes_->play_on(block, rounds);
  } catch (const InputError&) {
    lanes_ = new_lanes_();
    return plain_.play_on(block, rounds);
  }
}

}  // namespace reelmath
