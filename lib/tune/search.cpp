#include "tune/search.hpp"

#include <algorithm>

#include <array>
#include <map>
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace reelmath::tune {
namespace {

constexpr std::size_t kDesignsAtOnce = 8;
constexpr std::size_t kSketchesAtOnce = 40;
constexpr std::size_t kPlansFromOnePlace = 240;
constexpr std::size_t kLongestStride = 256;
/// From this near, unless steps are fine, coming closer makes the next plan no likelier to succeed, and only adds
/// changes.
constexpr double kNear = 0.4;
/// From this far, a forecast's small errors do not matter, and plans that it ranks low will not help.
constexpr double kFar = 2;
constexpr std::size_t kPlansFromAfar = 24;

/// What counts as coming nearer.
double real_gain(double distance) { return std::clamp(kNear, 0.05 * distance, 0.1 * distance); }

}  // namespace

Search::Search(const Dials& dials, std::vector<Aim> aims, Gauges<Design> gauges, std::uint64_t seed,
               std::uint64_t patience, const RunControl& control)
    : dials_(dials),
      aims_(std::move(aims)),
      gauges_(std::move(gauges)),
      random_(seed),
      patience_(patience),
      control_(control),
      forecast_(aims_) {}

std::vector<std::optional<Figures>> Search::measure_all(const std::vector<Design>& designs,
                                                        const Gauge<Design>& gauge) {
  std::vector<std::optional<Figures>> figures(designs.size());
  run_tasks(designs.size(), control_.threads, [&](int worker, std::uint64_t index) {
    if (control_.stop_requested()) throw Interrupted();
    if (worker == 0) {
      // Only a search that has long been without a gain is likely to run to its limit.
      const bool is_stuck = 2 * (measured_ + index - measured_at_gain_) > patience_;
      control_.report({"tuning", static_cast<double>(measured_ + index),
                       static_cast<double>(std::max(measured_at_gain_ + patience_, measured_ + designs.size())),
                       !is_stuck});
    }
    figures[index] = gauge(designs[index]);
    return true;
  });
  measured_ += designs.size();
  return figures;
}

std::optional<Search::Point> Search::best_of(std::vector<Design> designs) {
  const std::vector<std::optional<Figures>> figures = measure_all(designs, gauges_.measure);
  std::optional<Point> best;
  for (std::size_t i = 0; i < designs.size(); ++i) {
    if (!figures[i] || visited_.contains(*figures[i])) continue;
    if (best && distance(aims_, *figures[i]) >= best->distance) continue;
    best = {std::move(designs[i]), *figures[i], distance(aims_, *figures[i])};
  }
  if (best && best->distance < best_.distance) best_ = *best;
  if (best_.distance < distance_at_gain_ - real_gain(distance_at_gain_)) {
    distance_at_gain_ = best_.distance;
    measured_at_gain_ = measured_;
  }
  return best;
}

void Search::survey(bool may_sketch) {
  std::vector<Move> probes;
  std::vector<Design> designs;
  for (std::size_t dial = 0; dial < here_.design.size(); ++dial) {
    for (const auto& [symbol, count] : counts_of(here_.design[dial])) {
      if (count > 0) probes.push_back(dials_.probe(dial, symbol, designs.emplace_back(here_.design), random_));
    }
  }
  const Gauge<Design> gauge = may_sketch || here_.distance > kFar
                                  ? gauges_.sketch_near(here_.design, may_sketch && means_suffice(aims_, here_.figures))
                                  : gauges_.measure;
  const std::vector<std::optional<Figures>> figures = measure_all(designs, gauge);
  for (std::size_t i = 0; i < probes.size(); ++i) {
    if (figures[i]) forecast_.learn(here_.design, probes[i], here_.figures, *figures[i]);
  }
}

std::vector<Move> Search::open_moves(const Design& design) {
  std::vector<Move> moves = dials_.moves(design);
  Design scratch = design;
  std::erase_if(moves, [&](const Move& move) {
    scratch[move.dial] = design[move.dial];
    return !dials_.make(move, scratch, random_);
  });
  return moves;
}

/// Far from the goals, it takes the best move again and again by forecast alone, and measures a few points on the way.
bool Search::stride() {
  Design design = here_.design;
  Figures figures = here_.figures;
  std::vector<std::pair<Move, Figures>> choices;
  for (const Move& move : dials_.moves(design)) choices.emplace_back(move, forecast_.effect(design, move));
  std::vector<Design> way;
  std::vector<int> uses(design.size());
  const Figures still(figures.size());
  while (way.size() < kLongestStride && !choices.empty() && forecast_.distance_after(figures, still) > kNear) {
    const double now = forecast_.distance_after(figures, still);
    // Gains count for less on a dial that has been turned, which spreads a large change over the reels.
    const auto gain = [&](const auto& choice) {
      return (now - forecast_.distance_after(figures, choice.second)) / (1 + uses[choice.first.dial]);
    };
    const auto best = std::ranges::max_element(choices, {}, gain);
    if (gain(*best) <= 0) break;
    if (!dials_.make(best->first, design, random_)) {
      choices.erase(best);
      continue;
    }
    ++uses[best->first.dial];
    for (std::size_t i = 0; i < figures.size(); ++i) figures[i] += best->second[i];
    way.push_back(design);
  }
  if (way.size() <= 3) return false;  // a plan reaches as far
  std::vector<Design> samples;
  for (std::size_t i = 1; i <= kDesignsAtOnce; ++i) samples.push_back(way[(way.size() * i - 1) / kDesignsAtOnce]);
  samples.erase(std::unique(samples.begin(), samples.end()), samples.end());
  std::optional<Point> reached = best_of(std::move(samples));
  if (!reached || reached->distance >= here_.distance) return false;
  here_ = std::move(*reached);
  return true;
}

/// A sketch knows what a forecast does not: where each stop went, and how the moves act together.
std::vector<Design> Search::likeliest(std::vector<Design> designs, const Gauge<Design>& sketch) {
  const std::vector<std::optional<Figures>> figures = measure_all(designs, sketch);
  std::multimap<double, std::size_t> ranked;
  for (std::size_t i = 0; i < designs.size(); ++i) {
    if (figures[i]) ranked.emplace(distance(aims_, *figures[i]), i);
  }
  std::vector<Design> chosen;
  for (const auto& entry : ranked) {
    if (chosen.size() < kDesignsAtOnce / 2) chosen.push_back(std::move(designs[entry.second]));
  }
  return chosen;
}

std::optional<Design> Search::design_by(const Forecast::Plan& plan) {
  Design design = here_.design;
  const auto make = [&](const Move& move) { return dials_.make(move, design, random_); };
  return std::ranges::all_of(plan, make) ? std::optional(std::move(design)) : std::nullopt;
}

/// Measures the best plans, and moves on to the best that it saw. Returns false if there was none to measure.
bool Search::try_plans(bool may_sketch) {
  const bool screens = may_sketch && gauges_.has_quick_sketch && means_suffice(aims_, here_.figures);
  const Gauge<Design> sketch = screens ? gauges_.sketch_near(here_.design, true) : nullptr;
  const auto plans =
      forecast_.best_plans(here_.design, here_.figures, open_moves(here_.design),
                           here_.distance > kFar && !screens ? kPlansFromAfar : kPlansFromOnePlace, random_);
  const std::size_t at_once = screens ? kSketchesAtOnce : kDesignsAtOnce;
  std::optional<Point> best;
  for (auto plan = plans.begin(); plan != plans.end() && !is_over();) {
    std::vector<Design> designs;
    for (; plan != plans.end() && designs.size() < at_once; ++plan) {
      if (std::optional<Design> design = design_by(*plan)) designs.push_back(std::move(*design));
    }
    std::optional<Point> found = best_of(screens ? likeliest(std::move(designs), sketch) : std::move(designs));
    if (found && (!best || found->distance < best->distance)) best = std::move(found);
    if (best && best->distance < here_.distance && (here_.distance > kNear || dials_.has_fine_steps())) break;
  }
  if (best) here_ = std::move(*best);
  return best.has_value();
}

Design Search::run(Design start, Figures figures) {
  distance_at_gain_ = distance(aims_, figures);
  best_ = here_ = {std::move(start), std::move(figures), distance_at_gain_};
  // Sketches serve for as long as they lead somewhere. So does a slow survey, until the strips have changed much.
  bool may_sketch = true;
  for (bool is_surveyed = false; !is_over();) {
    visited_.insert(here_.figures);
    const double before = best_.distance;
    const bool is_slow = !gauges_.has_quick_sketch || !may_sketch || !means_suffice(aims_, here_.figures);
    if (!is_surveyed) survey(may_sketch);
    const bool has_strode = stride();
    if (!has_strode && !try_plans(may_sketch) && !may_sketch) break;
    may_sketch = best_.distance < before;
    is_surveyed = is_slow && !has_strode && best_.distance < before / 2;
  }
  return best_.design;
}

std::string Search::binding_constraint(const std::vector<std::string>& names) {
  const bool out_of_patience = is_over();
  here_ = best_;
  survey(true);
  const auto worst = static_cast<std::size_t>(
      std::ranges::max_element(aims_, {},
                               [&](const Aim& goal) { return goal.miss(best_.figures[&goal - aims_.data()]); }) -
      aims_.begin());
  const auto miss = [&](std::size_t goal, const Figures& effect) {
    return aims_[goal].miss(best_.figures[goal] + effect[goal]);
  };
  const Figures still(aims_.size());
  // Of the moves that would help the goal that is missed by most: the best that is open, the best that a lock or a
  // habit forbids, and the best that another goal does.
  struct Best {
    double help = 0;
    std::string reason;
  };
  std::array<Best, 3> best;
  for (const Move& move : dials_.moves(best_.design)) {
    const Figures effect = forecast_.effect(best_.design, move);
    const double help = miss(worst, still) - miss(worst, effect);
    if (help <= std::ranges::min(best, {}, &Best::help).help) continue;
    Design design = best_.design;
    std::optional<std::string> reason = dials_.obstacle(design, move);
    if (!reason && !dials_.make(move, design, random_)) reason = "the stacks and spacing of the strips";
    Best* kind = &best.at(reason ? 1 : 0);
    for (std::size_t goal = 0; goal < aims_.size() && !reason; ++goal) {
      if (miss(goal, effect) <= miss(goal, still)) continue;
      reason = names[goal];
      kind = &best[2];
    }
    if (help > kind->help) *kind = {help, reason.value_or("")};
  }
  if (out_of_patience && best[0].help > (best_.distance > kFar ? real_gain(best_.distance) : 0))
    return "none was found, as the search ran out of patience; raise --patience, or try another seed";
  std::vector<std::string> reasons{best[1].reason, best[2].reason};
  std::erase(reasons, "");
  if (reasons.empty() && best_.distance > kFar) return "the reels, on which no one change helps much";
  return reasons.empty()
             ? "no step is fine enough; widen the target or --tolerance, or try --free-lengths or another --seed"
             : joined(reasons, ", and ");
}

}  // namespace reelmath::tune
