#pragma once

#include <optional>
#include <vector>

#include "exact/feature_graph.hpp"

namespace reelmath {

/// Bounds the chance of large wins in rounds that have a feature, by Chernoff: P(W ≥ w) ≤ E[e^(tW)] e^(−tw).
class TailBound {
 public:
  TailBound(const FeatureGraph& graph, Budget& budget);

  /// The largest win, in ticks. Infinite where features can go on without end.
  double largest() const { return largest_; }
  /// A win, in ticks, that is reached with at most this probability.
  double reach(double probability) const;
  double probability_from(double ticks) const;

 private:
  struct Point {
    double t;
    double log_moment;
  };

  double largest_;
  std::vector<Point> points_;
};

}  // namespace reelmath
