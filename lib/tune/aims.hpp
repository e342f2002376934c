#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

namespace reelmath::tune {

/// A goal's range as a search sees it. Odds are logarithms here, in which they answer a change more evenly.
struct Aim {
  double low = 0;
  double high = 0;
  double scale = 1;         // a change that counts as much as one point of RTP
  bool is_return = false;   // of a whole round, which is best in the middle of its range
  bool is_of_means = true;  // so that a sketch shows how it moves

  double half() const { return (high - low) / 2; }
  /// How far a value lies outside the range, in units of `scale`.
  double miss(double value) const { return std::max({0.0, low - value, value - high}) / scale; }
  /// An error that matters to this range.
  double unit() const { return std::clamp(half(), 1e-5 * scale, scale); }
  Aim drawn_in(double margin) const {
    Aim inner = *this;
    inner.low += std::min(margin, half());
    inner.high -= std::min(margin, half());
    return inner;
  }
};

/// A value for each aim.
using Figures = std::vector<double>;

/// How far the figures are from meeting all the aims: 0 if they do, and about 1 for a point of RTP.
inline double distance(const std::vector<Aim>& aims, const Figures& figures) {
  double sum = 0;
  for (std::size_t i = 0; i < aims.size(); ++i) sum += aims[i].miss(figures[i]);
  return sum;
}

/// Whether means alone can show the way to every aim that is missed.
inline bool means_suffice(const std::vector<Aim>& aims, const Figures& figures) {
  for (std::size_t i = 0; i < aims.size(); ++i) {
    if (!aims[i].is_of_means && aims[i].miss(figures[i]) > 0) return false;
  }
  return true;
}

/// Gives a design's figures, or none if it cannot be used. It is called on several threads at once.
template <typename T>
using Gauge = std::function<std::optional<Figures>(const T&)>;

template <typename T>
struct Gauges {
  Gauge<T> measure;
  /// A quicker and rougher gauge for the designs near this one. Unless `by_means_alone`, it still measures each wager
  /// that has an aim which is not of means.
  std::function<Gauge<T>(const T&, bool by_means_alone)> sketch_near;
  bool has_quick_sketch = false;  // so that many sketches cost less than one measurement
};

}  // namespace reelmath::tune
