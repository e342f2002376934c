#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "rules/openings.hpp"
#include "simulate/block.hpp"
#include "stats/tally.hpp"
#include "support/run_control.hpp"

namespace reelmath {

/// Plays any range of a seed's rounds on all threads. Whole runs, shards and resumed runs are made of such ranges.
class Simulator {
 public:
  /// `kernel` is one of `kernel_names()`, or empty for the fastest. Notes each mode that leaves the fast path.
  Simulator(const Game& game, std::uint64_t seed, std::string_view kernel, const RunControl& control,
            std::shared_ptr<const Openings> openings = nullptr);
  ~Simulator();

  /// Plays the rounds from `first`, a multiple of `kBlockRounds`, up to `end`, and adds them to the tally.
  /// Between blocks it asks `go_on`, on the calling thread, with the number of the round reached.
  /// Returns the end of the rounds played: an unbroken range of whole blocks, or of all. It has at least one block,
  /// unless a request to stop came during a long one.
  std::uint64_t play(std::uint64_t first, std::uint64_t end, Tally& tally,
                     const std::function<bool(std::uint64_t)>& go_on);

  /// Plays a block's first rounds, and shows them to `look` unless there are none. Returns the player after them.
  /// `worker` is under the control's threads, and in no other call at the time.
  RoundState look_at(int worker, std::uint64_t block, int rounds, const std::function<void(const BlockOutcome&)>& look);
  /// Whether the mode is left to the plain evaluator.
  bool plays_plainly(ModeId mode) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace reelmath
