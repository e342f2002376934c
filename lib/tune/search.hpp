#pragma once

#include <functional>
#include <set>

#include "support/run_control.hpp"
#include "tune/forecast.hpp"

namespace reelmath::tune {

/// A design's figures, or none if it cannot be used. It is called on several threads at once.
using Gauge = std::function<std::optional<Figures>(const Design&)>;

/// Looks for a design near the first that meets the goals, of which the RTP comes first. The result depends on the
/// seed and never on the threads.
class Search {
 public:
  /// `patience` is how many designs in a row may bring no real gain.
  Search(const Dials& dials, std::vector<Goal> goals, Gauge measure, std::uint64_t seed, std::uint64_t patience,
         const RunControl& control);

  /// The nearest design that was found. Throws Interrupted.
  Design run(Design start, Figures figures);
  std::uint64_t designs_measured() const { return measured_; }
  /// What stands most in the way of the nearest design.
  std::string binding_constraint(const Machine& machine);

 private:
  struct Point {
    Design design;
    Figures figures;
    double distance = 0;
  };
  bool is_over() const { return best_.distance == 0 || measured_ - measured_at_gain_ >= patience_; }
  std::vector<std::optional<Figures>> measure_all(const std::vector<Design>& designs);
  std::optional<Point> best_of(std::vector<Design> designs);
  void survey();
  std::vector<Move> open_moves(const Design& design);
  bool stride();
  bool try_plans();

  const Dials& dials_;
  std::vector<Goal> goals_;
  Gauge measure_;
  Random random_;
  std::uint64_t patience_;
  const RunControl& control_;
  Forecast forecast_;
  Point here_;
  Point best_;
  std::set<Figures> visited_;  // so that the search does not go back and forth
  std::uint64_t measured_ = 0;
  std::uint64_t measured_at_gain_ = 0;
  double distance_at_gain_ = 0;
};

}  // namespace reelmath::tune
