#pragma once

#include <span>
#include <vector>

#include "exact/gains.hpp"
#include "exact/walk/rule_readers.hpp"

namespace reelmath {

/// Rule readers, reduced to what can still change a spin's gain. A thread is a reader's state that has been paid all
/// that it is sure of, and may still win more. Threads with the same future are one; those with none have ended.
struct Threads {
  static constexpr int kEnded = -1;

  struct Move {
    int column = 0;
    int next = kEnded;
    Gain gain;
    auto operator<=>(const Move&) const = default;
  };

  std::vector<int> starts;  // ascending
  Gain certain;
  /// For each thread before that reel, its moves. With any other column it ends and gains nothing.
  Indexed<Reel, std::vector<std::vector<Move>>> moves;
};

Threads make_threads(std::span<const RuleReader> readers, int reels, GainTable& gains);

}  // namespace reelmath
