#include "tune/relay.hpp"

#include "support/errors.hpp"
#include "tune/knobs/fit.hpp"
#include "tune/search.hpp"

namespace reelmath::tune {
namespace {

constexpr int kMostTurns = 8;

/// Makes gauges of machines into gauges of one part of a design.
template <typename T>
Gauges<T> gauges_of(const Assessor& assessor, const std::function<Machine(const T&)>& machine_of,
                    const std::function<Figures(Figures)>& adjust) {
  const auto adapted = [=](const Gauge<Machine>& gauge) -> Gauge<T> {
    return [=](const T& part) -> std::optional<Figures> {
      try {
        const std::optional<Figures> figures = gauge(machine_of(part));
        return figures && adjust ? adjust(*figures) : figures;
      } catch (const InputError&) {
        return std::nullopt;  // a value that the format does not allow
      }
    };
  };
  return {adapted([&assessor](const Machine& machine) { return assessor.measure(machine); }),
          [=, &assessor](const T& part, bool by_means_alone) {
            return adapted(assessor.sketch_near(machine_of(part), by_means_alone));
          },
          assessor.has_quick_sketch()};
}

}  // namespace

std::optional<std::string> Relay::move_strips(Candidate& design, const Figures& figures, const std::vector<Aim>& aims,
                                              const Adjustment& adjust) {
  const std::function machine_of = [this, base = space_.machine({space_.dials().original(), design.values})](
                                       const Design& strips) { return space_.dials().machine(strips, base); };
  constexpr std::uint64_t kSeedsApart = 1000;
  Search search(space_.dials(), aims, gauges_of(assessor_, machine_of, adjust),
                orders_.seed + kSeedsApart * searches_++, orders_.patience, control_);
  try {
    design.strips = search.run(design.strips, adjust ? adjust(figures) : figures);
  } catch (const Interrupted&) {
    design.strips = search.best();
    throw;
  }
  std::optional<std::string> obstacle;
  if (!search.has_arrived()) obstacle = orders_.names.empty() ? "" : search.binding_constraint(orders_.names);
  measured_ += search.designs_measured();
  return obstacle;
}

std::optional<std::string> Relay::move_strips_for(const KnobFit& fit, Candidate& design, const Figures& figures) {
  std::vector<Aim> inner = orders_.aims;
  for (Aim& aim : inner) aim = aim.drawn_in(0.2 * aim.unit());
  // Knobs that seem able to meet every aim, and yet have not, are too coarse for it.
  if (distance(inner, fit.settled(figures)) == 0) return move_strips(design, figures, orders_.aims, {});
  return move_strips(design, figures, inner, [&](Figures found) { return fit.settled(std::move(found)); });
}

std::optional<std::string> Relay::run(Candidate& best, const Figures& figures) {
  const std::vector<Aim>& aims = orders_.aims;
  if (space_.knobs().empty()) return move_strips(best, figures, aims, {});
  Candidate design = best;
  Figures now = figures;
  double least = distance(aims, now);
  const std::function machine_of = [&](const Values& values) { return space_.machine({design.strips, values}); };
  KnobFit fit(space_.knobs(), aims, gauges_of(assessor_, machine_of, {}), control_);
  const auto keep_if_best = [&](const Values& values, const Figures& found) {
    if (distance(aims, found) <= least) best = {design.strips, values};
    least = std::min(least, distance(aims, found));
  };
  const auto refit = [&](bool is_bold) {
    now = fit.run(design.values, now, is_bold, keep_if_best);
    return least == 0;
  };
  const bool has_strips = space_.dials().can_turn();
  std::optional<std::string> obstacle;
  for (int turn = 0; !refit(false) && has_strips && !obstacle && turn < kMostTurns; ++turn) {
    obstacle = move_strips_for(fit, design, now);
    now = assessor_.measure(space_.machine(design)).value_or(now);
    keep_if_best(design.values, now);
  }
  if (least > 0) refit(true);
  for (const std::size_t knob : fit.idle_knobs())
    control_.note("--vary " + path_text(space_.knobs()[knob].path) + ": a small change of it moves no target");
  measured_ += fit.designs_measured();
  if (least == 0) return std::nullopt;
  return obstacle.value_or(
      has_strips ? "none was found, as the strips and the values of --vary did not settle; try another seed"
                 : "the values of --vary cannot go far or finely enough, and the reels cannot change");
}

}  // namespace reelmath::tune
