#pragma once

#include "exact/feature_graph.hpp"
#include "exact/spin_laws.hpp"
#include "stats/result.hpp"

namespace reelmath {

/// A round's mean spins in each mode, wins of each prize and calls of each track.
struct RoundMeans {
  static RoundMeans of(const Game& game, const FeatureGraph& graph, Budget& budget);
  /// From the law of each mode, which has no state, and its spins.
  static RoundMeans of(const std::map<ModeId, const SpinLaw*>& laws, Indexed<ModeId, mpq_class> spins);
  /// From the means of each mode alone. None if a mode has state or rounded means, or the spins are infinite.
  static std::optional<RoundMeans> without_state(const Game& game, SpinLaws& laws, Budget& budget);

  /// Fills in the rows but for the odds of entry, and the RTP before the cap.
  void write_to(const Game& game, Result& result) const;

  Indexed<ModeId, mpq_class> spins;
  PrizeMeans prizes;
  std::map<Tracked, double> tracked;
  std::map<ModeId, const SpinLaw*> laws;  // of the modes without state
  bool is_rational = false;
  std::vector<double> visits;  // of each node; not needed, and so empty, where the means are rational
  double left_out = 0;
};

/// A mode that no round reaches moves no figure. Its rows are filled in only where that is little work.
void set_unreached_frequencies(const Game& game, const RoundMeans& means, const RunControl& control, Result& result);

}  // namespace reelmath
