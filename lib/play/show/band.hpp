#pragma once

#include "rules/events.hpp"

namespace reelmath::play {

/// Whether the mode is a one-row machine on strips, which is shown with a neighbour above and below the payline.
bool shows_physical_reels(const Mode& mode);

/// The endless band of symbols on one reel, as it lies once the reel has landed.
class Band {
 public:
  /// `stop` is none on an odds reel. That has no strip, so its band is scenery, picked by its odds and by `salt`.
  Band(const Mode& mode, const Strip& strip, std::optional<Stop> stop, std::uint64_t salt);
  static Band of(const Game& game, const Spin& spin, Reel reel, std::uint64_t salt);
  /// The band before any spin.
  static Band at_rest(const Mode& mode, Reel reel);

  /// The symbol that many rows below the window's top row.
  SymbolId at(int row) const;
  bool is_scenery() const { return is_scenery_; }
  /// On a physical reel, each run of equal stops counts once.
  int positions() const { return positions_.empty() ? strip_->symbols.count() : static_cast<int>(positions_.size()); }

 private:
  void merge_runs(Stop stop);

  const Strip* strip_;
  std::vector<SymbolId> positions_;  // of a physical reel
  int top_;
  std::uint64_t salt_;
  bool is_scenery_;
};

}  // namespace reelmath::play
