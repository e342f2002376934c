#pragma once

#include <functional>
#include <set>

#include "support/run_control.hpp"
#include "tune/forecast.hpp"

namespace reelmath::tune {

/// Looks for strips near the first that meet the aims. The result depends on the seed and never on the threads.
class Search {
 public:
  /// `patience` is how many designs in a row may bring no real gain.
  Search(const Dials& dials, std::vector<Aim> aims, Gauges<Design> gauges, std::uint64_t seed, std::uint64_t patience,
         const RunControl& control);

  /// The nearest design that was found. Throws Interrupted.
  Design run(Design start, Figures figures);
  /// So far.
  const Design& best() const { return best_.design; }
  bool has_arrived() const { return best_.distance == 0; }
  std::uint64_t designs_measured() const { return measured_; }
  /// What stands most in the way of the nearest design, if it has not arrived. `names` has what to call each aim.
  std::string binding_constraint(const std::vector<std::string>& names);

 private:
  struct Point {
    Design design;
    Figures figures;
    double distance = 0;
  };
  bool is_over() const { return best_.distance == 0 || measured_ - measured_at_gain_ >= patience_; }
  std::vector<std::optional<Figures>> measure_all(const std::vector<Design>& designs, const Gauge<Design>& gauge);
  std::optional<Point> best_of(std::vector<Design> designs);
  void survey(bool may_sketch);
  std::vector<Move> open_moves(const Design& design);
  bool stride();
  std::vector<Design> likeliest(std::vector<Design> designs, const Gauge<Design>& sketch);
  std::optional<Design> design_by(const Forecast::Plan& plan);
  bool try_plans(bool may_sketch);

  const Dials& dials_;
  std::vector<Aim> aims_;
  Gauges<Design> gauges_;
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
