#include "tune/knobs/fit.hpp"

#include <fmt/format.h>
#include <utility>
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "tune/knobs/rounding.hpp"

namespace reelmath::tune {
namespace {

constexpr int kMostFits = 16;
constexpr int kFurtherDecimals = 3;
constexpr double kLongestReach = 1.5;
constexpr double kBoldStiffness = 0.01;

/// A fraction such as 1/3 counts as a number of three digits.
int own_decimals(double number) {
  const int decimals = decimals_of(number);
  return decimals < 9 ? decimals : std::clamp(2 - static_cast<int>(std::floor(std::log10(std::abs(number)))), 0, 6);
}

double rounded_to(double number, int decimals) {
  return std::round(number * std::pow(10.0, decimals)) / std::pow(10.0, decimals);
}

}  // namespace

KnobFit::KnobFit(const std::vector<Knob>& knobs, std::vector<Aim> aims, Gauges<Values> gauges,
                 const RunControl& control)
    : knobs_(knobs), aims_(std::move(aims)), gauges_(std::move(gauges)), control_(control) {}

std::optional<Figures> KnobFit::measure(const Gauge<Values>& gauge, const Values& values) {
  if (control_.stop_requested()) throw Interrupted();
  ++measured_;
  control_.report({"tuning", static_cast<double>(measured_), static_cast<double>(measured_ + kMostFits), true});
  return gauge(values);
}

/// A count of spins takes no fraction, and to a threshold 4.5 is 4 or 5.
int KnobFit::find_decimals(std::size_t knob) {
  const double original = knobs_[knob].original.front();
  if (knobs_[knob].is_draw) return 0;
  if (own_decimals(original) > 0) return std::min(9, own_decimals(original) + kFurtherDecimals);
  const auto figures_at = [&](double number) {
    Values values = response_.values;
    values[knob] = {number};
    return measure(gauges_.measure, values);
  };
  const double whole = std::round(response_.values[knob].front());
  const std::optional<Figures> between = figures_at(whole + 0.5);
  return !between || between == figures_at(whole) || between == figures_at(whole + 1) ? 0 : kFurtherDecimals;
}

/// A little more and, for a number that cannot have that, a little less.
std::vector<Values> KnobFit::probes_of(std::size_t knob, std::size_t item) const {
  const double value = response_.values[knob][item];
  std::vector probes(knobs_[knob].is_draw ? 1 : 2, response_.values);
  if (knobs_[knob].is_draw) {
    for (double& weight : probes[0][knob]) weight *= 10;
    probes[0][knob][item] += 2 * value;
    return probes;
  }
  // Further decimals make the wins finer, and so their analysis slower.
  const int decimals = std::min(
      own_decimals(value) + (std::abs(value) < 4 * std::pow(10.0, -own_decimals(value)) ? 1 : 0), decimals_[knob]);
  const double step = std::max(std::pow(10.0, -decimals), std::abs(value) / 25);
  probes[0][knob][item] = rounded_to(value + step, decimals);
  probes[1][knob][item] = rounded_to(value - step, decimals);
  return probes;
}

void KnobFit::survey(bool is_sketch) {
  const Gauge<Values> gauge =
      is_sketch ? gauges_.sketch_near(response_.values, means_suffice(aims_, response_.figures)) : gauges_.measure;
  std::vector<std::pair<std::size_t, std::size_t>> items;
  response_.slopes.clear();
  for (std::size_t knob = 0; knob < knobs_.size(); ++knob) {
    response_.slopes.emplace_back(knobs_[knob].original.size(), Figures(aims_.size()));
    for (std::size_t item = 0; item < knobs_[knob].original.size(); ++item) {
      if (knobs_[knob].original[item] != 0) items.emplace_back(knob, item);
    }
  }
  run_tasks(items.size(), control_.threads, [&](int /*worker*/, std::uint64_t index) {
    if (control_.stop_requested()) throw Interrupted();
    const auto [knob, item] = items[index];
    for (const Values& probe : probes_of(knob, item)) {
      const std::optional<Figures> figures = gauge(probe);
      if (!figures) continue;
      const double before = amounts_of(knobs_[knob], response_.values[knob])[item];
      // An option gains its share from all the options, itself among them.
      const double change =
          (amounts_of(knobs_[knob], probe[knob])[item] - before) / (knobs_[knob].is_draw ? 1 - before : 1);
      for (std::size_t g = 0; g < aims_.size(); ++g)
        response_.slopes[knob][item][g] = ((*figures)[g] - response_.figures[g]) / change;
      break;
    }
    return true;
  });
  measured_ += items.size();
}

bool KnobFit::coarsen(const Values& values) {
  bool has_changed = false;
  for (std::size_t knob = 0; knob < knobs_.size(); ++knob) {
    const int decimals = decimals_of(values[knob].front());
    if (decimals <=
        std::max(own_decimals(knobs_[knob].original.front()) + 1, decimals_of(response_.values[knob].front())))
      continue;
    decimals_[knob] = decimals - 1;
    has_changed = true;
  }
  return has_changed;
}

Figures KnobFit::run(Values& values, Figures figures, bool is_bold,
                     const std::function<void(const Values&, const Figures&)>& on_gain) {
  response_.values = values;
  response_.figures = std::move(figures);
  while (decimals_.size() < knobs_.size()) decimals_.push_back(find_decimals(decimals_.size()));
  Leeway leeway{std::vector<bool>(knobs_.size()), kLongestReach, is_bold ? kBoldStiffness : 1};
  bool may_sketch = !is_bold;
  bool is_surveyed = false;
  for (int fit = 0; fit < kMostFits && distance(aims_, response_.figures) > 0; ++fit) {
    if (!std::exchange(is_surveyed, true)) survey(may_sketch);
    const Values next = round_values(knobs_, response_, aims_, decimals_, leeway);
    const double miss = squared_miss(aims_, response_.figures);
    const double hoped = squared_miss(aims_, response_.predict(knobs_, next));
    if (next == values || (hoped > 0 && hoped > miss - 0.01)) break;
    const std::optional<Figures> found = measure(gauges_.measure, next);
    if (found && squared_miss(aims_, *found) < miss) {
      response_.values = values = next;
      response_.figures = *found;
      is_surveyed = false;
      on_gain(values, *found);
    } else if (found && may_sketch) {
      may_sketch = is_surveyed = false;
    } else if (found || !coarsen(next)) {
      leeway.reach /= 3;
    }
  }
  if (!is_surveyed) survey(may_sketch);
  if (distance(aims_, response_.figures) == 0) round_again(leeway);
  values = response_.values;
  on_gain(values, response_.figures);
  return response_.figures;
}

/// A model from far away is a little off, and so may have ruled out rounder values that would do.
void KnobFit::round_again(const Leeway& leeway) {
  const auto digits_in = [](const Values& values) {
    std::size_t digits = 0;
    for (const std::vector<double>& knob : values) {
      for (const double value : knob) digits += fmt::format("{:.12e}", value).substr(0, 14).find_last_not_of('0');
    }
    return digits;
  };
  const Values next = round_values(knobs_, response_, aims_, decimals_, leeway);
  if (digits_in(next) >= digits_in(response_.values)) return;
  const std::optional<Figures> found = measure(gauges_.measure, next);
  if (!found || distance(aims_, *found) > 0) return;
  response_.values = next;
  response_.figures = *found;
}

Figures KnobFit::settled(Figures figures) const {
  Leeway leeway{.reach = kLongestReach};
  for (std::size_t knob = 0; knob < knobs_.size(); ++knob)
    leeway.is_fixed.push_back(!knobs_[knob].is_draw && decimals_[knob] == 0);
  Response response = response_;
  response.figures = std::move(figures);
  return response.predict(knobs_, solve_knobs(knobs_, response, aims_, response.values, leeway));
}

std::vector<std::size_t> KnobFit::idle_knobs() const {
  const auto is_flat = [](const Figures& slopes) {
    return std::ranges::all_of(slopes, [](double slope) { return std::abs(slope) < 1e-13; });
  };
  std::vector<std::size_t> idle;
  for (std::size_t knob = 0; knob < response_.slopes.size(); ++knob) {
    if (std::ranges::all_of(response_.slopes[knob], is_flat)) idle.push_back(knob);
  }
  return idle;
}

}  // namespace reelmath::tune
