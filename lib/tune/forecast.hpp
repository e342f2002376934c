#pragma once

#include <span>

#include "tune/aims.hpp"
#include "tune/dials.hpp"

namespace reelmath::tune {

/// Predicts what moves do, without an analysis.
///
/// A spin's mean win is linear in the shares that the symbols have of any one reel. So one analysis for each symbol of
/// each reel gives the effect of every move on that reel. Only what depends on neighbouring stops, and the product of
/// changes on two reels, is left for an analysis to find.
class Forecast {
 public:
  using Plan = std::vector<Move>;

  explicit Forecast(std::vector<Aim> aims);

  /// Learns from a move that added to one symbol of the design.
  void learn(const Design& design, const Move& probe, const Figures& before, const Figures& after);
  Figures effect(const Design& design, const Move& move) const;

  /// The distance to the inner part of each aim's range, where a forecast that is a little off still meets them.
  double distance_after(const Figures& figures, const Figures& effect) const;
  /// Plans of one to three moves, the most promising first, and the shorter first of those that are as good.
  std::vector<Plan> best_plans(const Design& design, const Figures& figures, const std::vector<Move>& moves,
                               std::size_t count, Random& random) const;

 private:
  double price_of(const Figures& effect) const;

  std::vector<Aim> aims_;
  double price_of_a_move_ = 0.2;
  std::map<std::pair<std::size_t, SymbolId>, Figures> worths_;  // a reel of only that symbol, less the reel as it is
};

}  // namespace reelmath::tune
