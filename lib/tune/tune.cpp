#include "tune/tune.hpp"

#include <fmt/format.h>

#include <array>

#include "formats/machine_writer.hpp"
#include "support/errors.hpp"
#include "tune/knobs/fit.hpp"
#include "tune/search.hpp"

namespace reelmath::tune {
namespace {

constexpr std::uint64_t kSimulatedSearches = 6;
constexpr int kMostRelays = 8;  // between the knobs and the strips
constexpr double kExactTolerance = 0.005e-2;
/// Past the last of these, a met target would say too little.
constexpr std::array kSimulatedTolerances{0.05e-2, 0.1e-2, 0.2e-2, 0.3e-2, 0.5e-2, 0.75e-2, 1e-2};

/// Leaves room for the interval of a confirming run, and for the search's aim beside it.
double default_tolerance(const Result& result) {
  if (result.is_exact()) return kExactTolerance;
  return *std::lower_bound(kSimulatedTolerances.begin(), kSimulatedTolerances.end() - 1, 1.25 * result.rtp.margin());
}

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
          [=, &assessor](const T& part) { return adapted(assessor.sketch_near(machine_of(part))); },
          assessor.has_quick_sketch()};
}

class Tuner {
 public:
  Tuner(const Machine& machine, const Json& document, const std::vector<Goal>& goals, const TuneOptions& options,
        const RunControl& control)
      : machine_(machine),
        document_(document),
        options_(options),
        control_(control),
        knobs_(find_knobs(document, options.vary)),
        dials_(checked_dials()),
        assessor_(machine, goals, {options.seed, options.rounds, options.simulate, !knobs_.empty()}, control),
        goals_(assessor_.goals()),
        best_{dials_.original(), original_values(knobs_)} {
    fill_in_tolerance();
  }

  Tuning run() {
    Random random(options_.seed);
    best_.strips = dials_.within_bounds(best_.strips, random);
    try {
      find_design();
      tuning_.changes = audit::machine_changes(dials_.machine_before(best_.strips), machine_of(best_));
    } catch (const Interrupted&) {
      tuning_.was_interrupted = true;
    }
    tuning_.goals = goals_;
    tuning_.document = with_values(document_, knobs_, best_.values);
    dials_.write(best_.strips, tuning_.document);
    return tuning_;
  }

 private:
  struct Candidate {
    Design strips;
    Values values;
  };

  Dials checked_dials() const {
    Dials dials(machine_, document_, options_.freedom);
    if (!knobs_.empty() || dials.can_turn()) return dials;
    if (std::ranges::all_of(machine_.modes, [](const Mode& mode) { return mode.rows.empty(); }))
      throw InputError("tune changes reels, and this machine has none; --vary names other things that may change");
    throw InputError("the locks and bounds leave nothing that can be changed" +
                     std::string(options_.freedom.free_lengths || options_.freedom.locks_all
                                     ? ""
                                     : " while the strips keep their lengths"));
  }

  void fill_in_tolerance() {
    const std::vector<Result> results = assessor_.original_results();
    for (Goal& goal : goals_) {
      const Result& result = results[assessor_.wager_of(goal)];
      if (!goal.is_rtp()) continue;
      const double tolerance = goal.low == goal.high ? default_tolerance(result) : 0;
      goal.low -= tolerance;
      goal.high += tolerance;
      if (result.is_exact() || !std::isfinite(goal.high)) continue;
      control_.note(fmt::format(
          "the figures are simulated: the RTP's whole 95% interval must lie within ±{:.6g} points of the target",
          50 * (goal.high - goal.low)));
    }
  }

  Machine base_with(const Values& values) const {
    if (values == original_values(knobs_)) return machine_;
    Machine machine = read_machine(tidy_machine_text(with_values(document_, knobs_, values)), "the tuned machine");
    machine.overrides = machine_.overrides;
    return machine;
  }

  Machine machine_of(const Candidate& design) const { return dials_.machine(design.strips, base_with(design.values)); }
  bool is_met() const { return tuning_.after.verdict() == true; }

  void find_design() {
    const Machine start = machine_of(best_);
    tuning_.after = assessor_.judge(machine_, assessor_.original_results());
    if (best_.strips != dials_.original() || !tuning_.after.verdict()) tuning_.after = assessor_.confirm(start, 1);
    if (!options_.free_odds) hold_odds();
    tuning_.before = assessor_.judge(machine_, assessor_.original_results());
    tuning_.after = assessor_.judge(start, tuning_.after.results);
    if (!is_met()) tuning_.binding_constraint = unmeasurable_win();
    const std::uint64_t searches = tuning_.before.is_exact() ? 1 : kSimulatedSearches;
    for (std::uint64_t attempt = 1; attempt <= searches && !is_met() && !tuning_.binding_constraint; ++attempt) {
      const std::string obstacle = search(attempt, attempt == searches);
      tuning_.after = assessor_.confirm(machine_of(best_), 1 + attempt);
      tuning_.binding_constraint = too_narrow_goal();
      if (!tuning_.binding_constraint && attempt == searches && !is_met()) tuning_.binding_constraint = obstacle;
    }
  }

  /// A feature is left to the goals where they give its odds at that wager, or want its odds or its share to change.
  void hold_odds() {
    const std::vector<Goal> asked = goals_;
    const auto speaks_of = [&](const Goal& held, std::size_t index) {
      const Goal& goal = asked[index];
      const bool is_odds = goal.subject.figure == audit::FigureKind::kEntryOdds;
      if (goal.subject.mode != held.subject.mode || (!is_odds && goal.subject.figure != audit::FigureKind::kShare))
        return false;
      return tuning_.after.verdicts[index] != true || (is_odds && goal.settings == held.settings);
    };
    std::size_t wagers = 0;
    for (const Goal& goal : asked) {
      if (assessor_.wager_of(goal) < wagers) continue;
      for (const Goal& held : held_odds(goal.settings, tuning_.after.results[wagers++])) {
        bool is_free = false;
        for (std::size_t index = 0; index < asked.size(); ++index) is_free = is_free || speaks_of(held, index);
        if (!is_free) goals_.push_back(held);
      }
    }
  }

  /// A win that alone would move the longest run past the tolerance. A search would only chase its noise.
  std::optional<std::string> unmeasurable_win() const {
    for (const Goal& goal : goals_) {
      const Result& before = tuning_.before.results[assessor_.wager_of(goal)];
      if (!goal.is_rtp() || !before.sampling || !before.sampling->rare_win) continue;
      const double staked =
          before.cost.to_double() * static_cast<double>(Assessor::kLongestConfirmation * options_.rounds);
      if (before.sampling->rare_win->credits / staked <= goal.aim().half()) continue;
      return fmt::format(
          "a win that is too rare and too large for a simulation of this length to measure ({}); give more --rounds",
          before.sampling->rare_win->name);
    }
    return std::nullopt;
  }

  /// A goal that the last run neither missed nor could ever meet, however well the search aimed.
  std::optional<std::string> too_narrow_goal() const {
    for (std::size_t i = 0; i < goals_.size() && !tuning_.after.verdict(); ++i) {
      const auto [low, high] = tuning_.after.figures[i].range();
      if (tuning_.after.verdicts[i] || high - low <= goals_[i].high - goals_[i].low) continue;
      return fmt::format(
          "the error of the simulation, whose interval is wider than the target for {}; give more --rounds, or a wider "
          "target",
          goals_[i].name());
    }
    return std::nullopt;
  }

  /// The goals as the search's own seed sees them: moved by its error, which the longer run has shown. They are drawn
  /// in, to leave room for the next run's interval, but are no narrower than the last could tell.
  std::vector<Aim> aims_seen_from(const Figures& seen) const {
    std::vector<Aim> aims;
    for (std::size_t i = 0; i < goals_.size(); ++i) {
      Aim& aim = aims.emplace_back(goals_[i].aim());
      const Figure& known = tuning_.after.figures[i];
      if (!known.std_error || known.is_solved) continue;
      const double per_unit = goals_[i].subject.is_odds() ? 1 / known.value : 1;
      const double room = std::min(2 * known.margin() * per_unit, aim.half() - *known.std_error * per_unit / 2);
      // Odds that one of the runs never saw say nothing of its error.
      const double error = seen[i] == goals_[i].gauged(kLongestOdds) ? 0 : seen[i] - goals_[i].gauged(known.value);
      aim.low += error + (goals_[i].is_held ? 0 : room);
      aim.high += error - (goals_[i].is_held ? 0 : room);
    }
    return aims;
  }

  std::vector<std::string> constraint_names() const {
    std::vector<std::string> names;
    for (const Goal& goal : goals_) {
      const std::string bet = goal.settings.bet ? " with the bet " + *goal.settings.bet : "";
      names.push_back(goal.is_held ? fmt::format("the odds of {}{}, which are held unless --free-odds is given",
                                                 goal.subject.mode.value(), bet)
                                   : "the target for " + goal.name() + bet);
    }
    return names;
  }

  Search strips_search(const Values& values, std::vector<Aim> aims, const std::function<Figures(Figures)>& adjust,
                       std::uint64_t nth) const {
    const std::function machine_of = [this, base = base_with(values)](const Design& strips) {
      return dials_.machine(strips, base);
    };
    const std::uint64_t if_exact = tuning_.before.results.size() == 1 ? 2000 : 600;
    return {dials_,
            std::move(aims),
            gauges_of(assessor_, machine_of, adjust),
            options_.seed + nth,
            options_.patience.value_or(tuning_.before.is_exact() ? if_exact : 200),
            control_};
  }

  /// Leaves its result in `best_`, and returns what binds if that should miss a goal.
  std::string search(std::uint64_t attempt, bool is_last) {
    Figures known;
    for (std::size_t i = 0; i < goals_.size(); ++i) known.push_back(goals_[i].gauged(tuning_.after.figures[i].value));
    const Figures seen = tuning_.before.is_exact() ? known : assessor_.measure(machine_of(best_)).value_or(known);
    if (!knobs_.empty()) return search_with_knobs(aims_seen_from(seen), seen, attempt);
    Search search = strips_search(best_.values, aims_seen_from(seen), {}, attempt);
    try {
      best_.strips = search.run(best_.strips, seen);
    } catch (const Interrupted&) {
      best_.strips = search.best();
      throw;
    }
    std::string obstacle = is_last && !(search.has_arrived() && tuning_.before.is_exact())
                               ? search.binding_constraint(constraint_names())
                               : "";
    tuning_.designs_measured += search.designs_measured();
    return obstacle;
  }

  /// The knobs go first, since they turn finely. The strips then answer for what is left, and their search sees each
  /// design as the knobs would settle it. Where that is not enough, the strips finish alone, or the knobs go further.
  std::string search_with_knobs(const std::vector<Aim>& aims, Figures figures, std::uint64_t attempt) {
    Candidate design = best_;
    const std::function with_knobs = [&](const Values& values) { return machine_of({design.strips, values}); };
    KnobFit fit(knobs_, aims, gauges_of(assessor_, with_knobs, {}), control_);
    double least = distance(aims, figures);
    const auto refit = [&](bool is_bold) {
      figures = fit.run(design.values, figures, is_bold);
      if (distance(aims, figures) <= least) best_ = design;
      least = std::min(least, distance(aims, figures));
      return least == 0;
    };
    std::optional<std::string> obstacle;
    for (int relay = 0; relay < kMostRelays && !refit(false) && dials_.can_turn() && !obstacle; ++relay) {
      obstacle = move_strips(design, figures, aims, fit, attempt * kMostRelays + relay);
    }
    if (least > 0) refit(true);
    for (const std::size_t knob : fit.idle_knobs())
      control_.note(fmt::format("--vary {}: a small change of it moves no target", path_text(knobs_[knob].path)));
    tuning_.designs_measured += fit.designs_measured();
    if (least == 0) return Search::kNoise;
    return obstacle.value_or(
        dials_.can_turn() ? "none was found, as the strips and the values of --vary did not settle; try another seed"
                          : "the values of --vary cannot go far or finely enough, and the reels cannot change");
  }

  /// Returns what binds, if the search gives up.
  std::optional<std::string> move_strips(Candidate& design, Figures& figures, const std::vector<Aim>& aims,
                                         const KnobFit& fit, std::uint64_t nth) {
    std::vector<Aim> inner(aims.size());
    std::ranges::transform(aims, inner.begin(), [](const Aim& aim) { return aim.drawn_in(0.2 * aim.unit()); });
    const std::function settle = [&](Figures found) { return fit.settled(std::move(found)); };
    // Knobs that seem able to meet every aim, and yet have not, are too coarse for it.
    const bool is_alone = distance(inner, settle(figures)) == 0;
    Search search = strips_search(design.values, is_alone ? aims : inner, is_alone ? nullptr : settle, nth);
    design.strips = search.run(design.strips, is_alone ? figures : settle(figures));
    figures = assessor_.measure(machine_of(design)).value_or(figures);
    auto obstacle = search.has_arrived() ? std::nullopt : std::optional(search.binding_constraint(constraint_names()));
    tuning_.designs_measured += search.designs_measured();
    return obstacle;
  }

  const Machine& machine_;
  const Json& document_;
  const TuneOptions& options_;
  const RunControl& control_;
  std::vector<Knob> knobs_;
  Dials dials_;
  Assessor assessor_;
  std::vector<Goal>& goals_;
  Candidate best_;
  Tuning tuning_;
};

}  // namespace

Tuning tune(const Machine& machine, const Json& document, const std::vector<Goal>& goals, const TuneOptions& options,
            const RunControl& control) {
  return Tuner(machine, document, goals, options, control).run();
}

}  // namespace reelmath::tune
