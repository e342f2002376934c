#pragma once

#include <span>
#include <vector>

#include "kernel/spin_kernel.hpp"
#include "simulate/streams.hpp"

namespace reelmath {

/// One mode's spins in a block, played by its kernel ahead of the rounds that will take them.
///
/// A spin without memory is the same whichever round takes it, and every awarded spin is taken. So the queue may play
/// as many spins as are known to be owed, and none is counted that no round takes.
struct SpinQueue {
  /// Spins that are taken together. Only the last can have events.
  struct Taken {
    int spins = 0;
    std::int64_t win = 0;
    std::span<const SpinEvent> events;
  };

  void restart(const ModeStream& block_stream) {
    stream = block_stream;
    owed = first = next = 0;
    played = 0;
    events.list.clear();
  }
  bool is_drained() const { return next == first + played; }

  /// Plays the next owed spins. The queue is drained.
  void refill(Batch& batch);
  /// Takes up to `most` of the spins that have been played, and stops after one with events.
  Taken take(int most);

  Grant grant_of(const SpinEvent& event) const;

  /// Stacks the features that one spin's events start, and returns the spins that they add to its own.
  int start_features(const Game& game, ModeId mode, std::span<const SpinEvent> of_spin,
                     std::vector<Feature>& stack) const;

  const SpinKernel* kernel = nullptr;  // null where the mode is played in another way
  ModeStream stream;
  SpinNumber owed = 0;   // since the start of the block
  SpinNumber first = 0;  // the number of wins[0]
  SpinNumber next = 0;   // the first spin that no round has taken
  int played = 0;
  std::vector<std::int64_t> wins;
  SpinEvents events;
  std::size_t next_event = 0;
};

}  // namespace reelmath
