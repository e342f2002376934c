#pragma once

#include <map>
#include <span>
#include <vector>

#include "rules/feature_state.hpp"
#include "stats/mode_count.hpp"
#include "stats/tally.hpp"

namespace reelmath {

/// What the rounds of a block have come to so far, but for their prizes.
struct Ledger {
  std::span<std::int64_t> wins;                // by round, in ticks
  std::vector<std::uint16_t> first_spin_hits;  // by round
  Indexed<ModeId, ModeCount>& modes;
  std::map<Tracked, std::uint64_t>& tracked;
};

/// A round that has more to play.
struct OpenRound {
  int round = 0;
  int spins = 0;           // that it has played
  std::int64_t steps = 0;  // that its logic has taken, or more
  std::vector<Feature> stack;
  std::vector<logic::Value> variables;  // those of the round; none stands for their starts
  std::vector<ModeId> modes;            // that it has entered
};

/// Keeps the memory of its rounds from block to block.
class OpenRounds {
 public:
  /// The round has played so many spins, all in that mode.
  OpenRound& add(int round, int spins, std::optional<ModeId> mode) {
    if (size_ == rounds_.size()) rounds_.emplace_back();
    OpenRound& added = rounds_[size_++];
    added.round = round;
    added.spins = spins;
    added.steps = 0;
    added.stack.clear();
    added.variables.clear();
    added.modes.clear();
    if (mode) added.modes.push_back(*mode);
    return added;
  }
  void clear() { size_ = 0; }

  int size() const { return static_cast<int>(size_); }
  OpenRound& operator[](std::size_t index) { return rounds_[index]; }
  std::span<OpenRound> all() { return std::span(rounds_).first(size_); }

 private:
  std::vector<OpenRound> rounds_;
  std::size_t size_ = 0;
};

}  // namespace reelmath
