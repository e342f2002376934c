#include "tune/tune.hpp"

#include <fmt/format.h>

#include <array>
#include <set>

#include "support/errors.hpp"
#include "tune/relay.hpp"

namespace reelmath::tune {
namespace {

constexpr std::uint64_t kSimulatedSearches = 6;
constexpr double kExactTolerance = 0.005e-2;
/// Past the last of these, a met target would say too little.
constexpr std::array kSimulatedTolerances{0.05e-2, 0.1e-2, 0.2e-2, 0.3e-2, 0.5e-2, 0.75e-2, 1e-2};

/// Leaves room for the interval of a confirming run, and for the search's aim beside it.
double default_tolerance(const Result& result) {
  if (result.is_exact()) return kExactTolerance;
  return *std::lower_bound(kSimulatedTolerances.begin(), kSimulatedTolerances.end() - 1, 1.25 * result.rtp.margin());
}

class Tuner {
 public:
  Tuner(const Machine& machine, const Json& document, const std::vector<Goal>& goals, const TuneOptions& options,
        const RunControl& control)
      : machine_(machine),
        options_(options),
        control_(control),
        space_(machine, document, options.freedom, options.vary),
        assessor_(machine, goals, {options.seed, options.rounds, options.simulate, !options.vary.empty()}, control),
        goals_(assessor_.goals()),
        best_(space_.original()) {
    fill_in_tolerance();
  }

  Tuning run() {
    Random random(options_.seed);
    best_.strips = space_.dials().within_bounds(best_.strips, random);
    try {
      find_design();
      tuning_.changes = audit::machine_changes(space_.dials().machine_before(best_.strips), space_.machine(best_));
    } catch (const Interrupted&) {
      tuning_.was_interrupted = true;
    }
    tuning_.goals = goals_;
    tuning_.document = space_.document(best_);
    return tuning_;
  }

 private:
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

  bool is_met() const { return tuning_.after.verdict() == true; }

  void find_design() {
    const Machine start = space_.machine(best_);
    tuning_.after = assessor_.judge(machine_, assessor_.original_results());
    if (best_.strips != space_.dials().original() || !tuning_.after.verdict())
      tuning_.after = assessor_.confirm(start, 1);
    if (!options_.free_odds) {
      const std::vector<Goal> asked = goals_;
      hold_odds(asked);
      hold_retriggers(asked, start);
    }
    tuning_.before = assessor_.judge(machine_, assessor_.original_results());
    tuning_.after = assessor_.judge(start, tuning_.after.results);
    if (!is_met()) tuning_.binding_constraint = unmeasurable_win();
    const std::uint64_t searches = tuning_.before.is_exact() ? 1 : kSimulatedSearches;
    for (std::uint64_t attempt = 1; attempt <= searches && !is_met() && !tuning_.binding_constraint; ++attempt) {
      const std::string obstacle = search(attempt, attempt == searches);
      tuning_.after = assessor_.confirm(space_.machine(best_), 1 + attempt);
      tuning_.binding_constraint = too_narrow_goal();
      if (!tuning_.binding_constraint && attempt == searches && !is_met()) tuning_.binding_constraint = obstacle;
    }
  }

  /// A feature is left to the goals where they give its odds at that wager, or want its odds or its share to change.
  void hold_odds(const std::vector<Goal>& asked) {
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

  /// Modes often share their reels, so a goal that wants any feature or rule to change frees every retrigger.
  void hold_retriggers(const std::vector<Goal>& asked, const Machine& start) {
    for (std::size_t i = 0; i < asked.size(); ++i) {
      if ((asked[i].subject.mode || asked[i].subject.is_about_rule()) && tuning_.after.verdicts[i] != true) return;
    }
    std::set<std::string> names;
    for (const Goal& goal : asked) {
      const Result& result = tuning_.after.results[assessor_.wager_of(goal)];
      for (const Goal& held : held_retriggers(goal.settings, Game(start, goal.settings), result)) {
        if (names.insert(held.name()).second) goals_.push_back(held);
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
      names.push_back(goal.is_held ? fmt::format("the {}odds of {}{}, which are held unless --free-odds is given",
                                                 goal.subject.is_about_rule() ? "retrigger " : "",
                                                 goal.subject.mode.value(), bet)
                                   : "the target for " + goal.name() + bet);
    }
    return names;
  }

  /// Leaves its result in `best_`, and returns what binds if that should miss a goal.
  std::string search(std::uint64_t attempt, bool is_last) {
    Figures seen;
    for (std::size_t i = 0; i < goals_.size(); ++i) seen.push_back(goals_[i].gauged(tuning_.after.figures[i].value));
    const bool is_exact = tuning_.before.is_exact();
    if (!is_exact) seen = assessor_.measure(space_.machine(best_)).value_or(seen);
    const std::uint64_t if_exact = tuning_.before.results.size() == 1 ? 2000 : 600;
    Relay relay(space_, assessor_,
                {aims_seen_from(seen), is_last ? constraint_names() : std::vector<std::string>(),
                 options_.seed + attempt, options_.patience.value_or(is_exact ? if_exact : 200)},
                control_);
    const std::optional<std::string> obstacle = relay.run(best_, seen);
    tuning_.designs_measured += relay.designs_measured();
    return obstacle.value_or(
        "the noise of the simulation, since a longer run did not bear the search out; give more --rounds");
  }

  const Machine& machine_;
  const TuneOptions& options_;
  const RunControl& control_;
  DesignSpace space_;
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
