#include "tune/knobs/rounding.hpp"

#include <numeric>

namespace reelmath::tune {
namespace {

/// A value is rounded in steps of at most this share of itself, unless those are whole ones.
constexpr double kCoarsestShare = 1.0 / 8;
constexpr double kFinestTotal = 1e7;

/// The largest of ... 0.5, 1, 5, 10, 50 ... that is at most the limit.
double round_step(double limit) {
  const double power = std::pow(10.0, std::floor(std::log10(limit) + 1e-9));
  return 5 * power <= limit * (1 + 1e-9) ? 5 * power : power;
}

class Rounder {
 public:
  Rounder(const std::vector<Knob>& knobs, const Response& response, const std::vector<Aim>& aims, Leeway leeway)
      : knobs_(knobs), response_(response), aims_(aims), leeway_(std::move(leeway)) {
    values_ = solve_knobs(knobs, response, aims, response.values, leeway_);
    // An aim that is met must stay so, with room for the model's error. One that is not must get no worse.
    const Figures best = response.predict(knobs, values_);
    for (std::size_t g = 0; g < aims.size(); ++g) {
      Aim& bounds = bounds_.emplace_back(aims[g].drawn_in(0.3 * aims[g].unit()));
      const double slack = 0.1 * aims[g].unit();
      if (best[g] < bounds.low) bounds.low = std::max(best[g] - slack, std::min(best[g], aims[g].low));
      if (best[g] > bounds.high) bounds.high = std::min(best[g] + slack, std::max(best[g], aims[g].high));
      if (best[g] < aims[g].low) bounds.low -= slack;
      if (best[g] > aims[g].high) bounds.high += slack;
    }
  }

  void round_number(std::size_t knob, int decimals) {
    const double finest = std::pow(10.0, -decimals);
    const double exact = values_[knob].front();
    const double own = std::pow(10.0, -decimals_of(knobs_[knob].original.front()));
    begin(knob);
    for (double step = round_step(std::max({kCoarsestShare * std::abs(exact), own, finest}));
         !is_done() && step > 0.9 * finest; step = round_step(step / 2)) {
      const double nearest = std::round(exact / step);
      for (const double steps : {nearest, nearest + (exact / step > nearest ? 1 : -1)}) {
        const double number = std::round(steps * step / finest) / std::pow(10.0, decimals);
        if (number * exact > 0 && number >= knobs_[knob].least && number <= knobs_[knob].most) offer(knob, {number});
      }
    }
    values_ = best_;
  }

  void round_draw(std::size_t knob) {
    const std::vector<double>& original = knobs_[knob].original;
    const double own_total = std::accumulate(original.begin(), original.end(), 0.0);
    begin(knob);
    for (double total = own_total; !is_done() && total <= std::max(own_total, kFinestTotal);
         total = std::pow(10.0, std::floor(std::log10(total) + 1e-9) + 1)) {
      const double coarsest = total == own_total ? std::max(1.0, total / 100) : 5;
      for (double step = round_step(coarsest); !is_done() && step > 0.9; step = round_step(step / 2)) {
        if (auto weights = weights_in_steps(knob, total, step)) offer(knob, std::move(*weights));
      }
    }
    values_ = best_;
  }

  const Values& values() const { return values_; }

 private:
  void begin(std::size_t knob) {
    leeway_.is_fixed[knob] = true;
    best_.clear();
    offer(knob, knobs_[knob].original);
  }

  bool is_done() const { return !best_.empty() && best_miss_ == 0; }
  double miss_of(const Values& values) const { return squared_miss(bounds_, response_.predict(knobs_, values)); }

  void offer(std::size_t knob, std::vector<double> rounded) {
    if (is_done()) return;
    Values values = values_;
    values[knob] = std::move(rounded);
    values = solve_knobs(knobs_, response_, aims_, values, leeway_);
    if (const double miss = miss_of(values); best_.empty() || miss < best_miss_) {
      best_ = std::move(values);
      best_miss_ = miss;
    }
  }

  /// The largest weight takes up what the others gain and lose. None if the total is too small for the draw's shape.
  std::optional<std::vector<double>> weights_in_steps(std::size_t knob, double total, double step) const {
    const std::vector<double> shares = amounts_of(knobs_[knob], values_[knob]);
    const std::size_t largest = std::ranges::max_element(shares) - shares.begin();
    Values values = values_;
    std::vector<double>& weights = values[knob];
    std::vector<std::pair<std::size_t, double>> nudges{{largest, 0}};
    weights[largest] = total;
    for (std::size_t i = 0; i < shares.size(); ++i) {
      if (i == largest || shares[i] == 0) continue;
      if (total * shares[i] < 0.75 && total < kFinestTotal) return std::nullopt;
      const double own_step = round_step(std::clamp(kCoarsestShare * total * shares[i], 1.0, step));
      weights[i] = std::max(1.0, own_step * std::round(total * shares[i] / own_step));
      weights[largest] -= weights[i];
      if (own_step <= 2 * kCoarsestShare * weights[i]) nudges.insert(nudges.end(), {{i, own_step}, {i, -own_step}});
    }
    if (weights[largest] < 1) return std::nullopt;
    constexpr int kMostNudges = 4;
    for (int round = 0; round < kMostNudges && nudge(values, knob, nudges); ++round) continue;
    return weights;
  }

  /// Makes the best one or two nudges. The first in the list names the largest weight. Returns whether they helped.
  bool nudge(Values& values, std::size_t knob, const std::vector<std::pair<std::size_t, double>>& nudges) const {
    constexpr std::size_t kMostPartners = 24;
    const std::vector<double> start = values[knob];
    std::vector<double> best = start;
    double least = miss_of(values);
    for (std::size_t first = 0; first < std::min(nudges.size(), kMostPartners) && least > 0; ++first) {
      for (std::size_t second = first + 1; second < nudges.size() && least > 0; ++second) {
        values[knob] = start;
        bool is_possible = true;
        for (const auto& [item, change] : {nudges[first], nudges[second]})
          is_possible =
              (values[knob][item] += change) >= 1 && (values[knob][nudges.front().first] -= change) >= 1 && is_possible;
        const double miss = is_possible ? miss_of(values) : HUGE_VAL;
        if (miss < least) best = values[knob];
        least = std::min(least, miss);
      }
    }
    values[knob] = best;
    return best != start;
  }

  const std::vector<Knob>& knobs_;
  const Response& response_;
  const std::vector<Aim>& aims_;
  Leeway leeway_;
  std::vector<Aim> bounds_;
  Values values_;  // rounded up to the knob in hand
  Values best_;
  double best_miss_ = 0;
};

}  // namespace

Values round_values(const std::vector<Knob>& knobs, const Response& response, const std::vector<Aim>& aims,
                    const std::vector<int>& decimals, Leeway leeway) {
  // The coarsest come first, while the most others can make up for them.
  std::vector<std::size_t> order(knobs.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t knob) { return std::pair(knobs[knob].is_draw, decimals[knob]); });
  Rounder rounder(knobs, response, aims, std::move(leeway));
  for (const std::size_t knob : order)
    knobs[knob].is_draw ? rounder.round_draw(knob) : rounder.round_number(knob, decimals[knob]);
  return rounder.values();
}

}  // namespace reelmath::tune
