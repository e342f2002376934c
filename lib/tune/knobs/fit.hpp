#pragma once

#include "support/run_control.hpp"
#include "tune/knobs/response.hpp"

namespace reelmath::tune {

/// Brings the knobs to round values that meet the aims or come near: it measures how the figures answer each, solves
/// that model, and measures the solution, until it gains no more.
class KnobFit {
 public:
  /// The gauges may come to measure other strips between calls.
  KnobFit(const std::vector<Knob>& knobs, std::vector<Aim> aims, Gauges<Values> gauges, const RunControl& control);

  /// Moves `values`, which have those figures, and returns the new ones. `on_gain` hears of each step, and of the end.
  /// With `is_bold` it changes them far more for a small gain.
  Figures run(Values& values, Figures figures, bool is_bold,
              const std::function<void(const Values&, const Figures&)>& on_gain);

  /// What the knobs could make of figures near those that `run` returned. Whole numbers stay as they are.
  Figures settled(Figures figures) const;

  /// The knobs that have moved no figure.
  std::vector<std::size_t> idle_knobs() const;
  std::uint64_t designs_measured() const { return measured_; }

 private:
  std::optional<Figures> measure(const Gauge<Values>& gauge, const Values& values);
  int find_decimals(std::size_t knob);
  std::vector<Values> probes_of(std::size_t knob, std::size_t item) const;
  void survey(bool is_sketch);
  void round_again(const Leeway& leeway);
  /// After values that could not be measured. Returns whether a number had decimals to give up.
  bool coarsen(const Values& values);

  const std::vector<Knob>& knobs_;
  std::vector<Aim> aims_;
  Gauges<Values> gauges_;
  const RunControl& control_;
  Response response_;
  std::vector<int> decimals_;  // the most for each number
  std::uint64_t measured_ = 0;
};

}  // namespace reelmath::tune
