#include "tune/assessor.hpp"

#include "exact/mean_result.hpp"
#include "par/top_award.hpp"
#include "solve/best_play.hpp"
#include "support/errors.hpp"

namespace reelmath::tune {
namespace {

constexpr std::size_t kResultsKept = 32;
/// Means that take longer than this are no quicker than a simulated design.
constexpr double kMeanStepsForEachRound = 20;
constexpr double kQuickMeanSteps = 2e6;

Fraction credits_of(const std::optional<TopAward>& award) { return award ? award->credits : 0; }

Machine part_reached(const Game& game) {
  Machine machine = game.machine();
  for (const ModeId mode : machine.modes.ids()) {
    if (!game.can_reach(mode)) machine.modes[mode] = {};
  }
  std::erase_if(machine.bets, [&](const Bet& bet) { return bet.name != game.settings().bet; });
  machine.sha256.clear();
  return machine;
}

}  // namespace

Assessor::Assessor(const Machine& original, std::vector<Goal> goals, const Options& options, const RunControl& control)
    : goals_(std::move(goals)), options_(options), control_(control), quiet_{.stop = control.stop} {
  for (const Goal& goal : goals_) {
    if (wager_of(goal) == wagers_.size()) wagers_.push_back(study(original, goal.settings));
  }
}

Assessor::Wager Assessor::study(const Machine& original, const Settings& settings) const {
  Wager wager{settings};
  const Game game = game_of(original, wager);
  const SimulationOptions simulation{kConfirmationLength * options_.rounds, options_.seed + 1};
  if (options_.simulate) {
    require_finite_rounds(game);
    wager.original = PartialSolution(game, wager.plan, simulation, control_).play_to(simulation.rounds);
  } else {
    Solution found = Calculator({control_.threads, control_.stop, control_.on_progress}, simulation).solve(game, false);
    wager.original = std::move(found.result);
    if (found.partial) wager.plan = found.partial->plan();
    try {
      Budget budget(steps_allowed_for_means(wager), quiet_);
      mean_result(game, budget);
      wager.steps_for_means = budget.spent();
    } catch (const OverBudget&) {
      // Its sketches are then measurements.
    }
  }
  wager.top_award = credits_of(top_award(game, wager.original));
  wager.listed_top_award = credits_of(listed_top_award(game));
  return wager;
}

std::size_t Assessor::wager_of(const Goal& goal) const {
  return std::ranges::find(wagers_, goal.settings, &Wager::settings) - wagers_.begin();
}

std::vector<Result> Assessor::original_results() const {
  std::vector<Result> results(wagers_.size());
  std::ranges::transform(wagers_, results.begin(), &Wager::original);
  return results;
}

Game Assessor::game_of(const Machine& machine, const Wager& wager) const {
  return playable_game(machine, wager.settings, quiet_);
}

Calculator Assessor::side_calculator() const { return Calculator(quiet_, {options_.rounds, options_.seed}); }

Assessment Assessor::judge(const Machine& machine, std::vector<Result> results) const {
  Assessment found{std::move(results)};
  for (const Goal& goal : goals_) {
    const Result& result = found.results[wager_of(goal)];
    found.figures.push_back(goal.figure(Game(machine, goal.settings), result, side_calculator()));
    found.verdicts.push_back(goal.verdict(found.figures.back(), result.is_exact()));
  }
  return found;
}

Assessment Assessor::confirm(const Machine& machine, std::uint64_t nth) const {
  std::vector<Result> results(wagers_.size());
  std::map<std::size_t, PartialSolution> runs;
  for (std::size_t index = 0; index < wagers_.size(); ++index) {
    const Game game = game_of(machine, wagers_[index]);
    if (wagers_[index].original.is_exact()) {
      results[index] = Calculator(control_, {}, true).figures(game);
    } else {
      require_finite_rounds(game);
      runs.try_emplace(index, game, wagers_[index].plan, SimulationOptions{.seed = options_.seed + nth}, control_);
    }
  }
  for (std::uint64_t length = kConfirmationLength;; length *= 2) {
    for (auto& [index, run] : runs) results[index] = run.play_to(length * options_.rounds);
    Assessment found = judge(machine, results);
    if (length == kLongestConfirmation || found.verdict()) return found;
  }
}

double Assessor::steps_allowed_for_means(const Wager& wager) const {
  return wager.original.is_exact() ? Budget::kDefaultSteps
                                   : kMeanStepsForEachRound * static_cast<double>(options_.rounds);
}

bool Assessor::has_quick_sketch() const {
  return std::ranges::all_of(
      wagers_, [](const Wager& wager) { return wager.steps_for_means.value_or(HUGE_VAL) < kQuickMeanSteps; });
}

Result Assessor::work_out(const Game& game, const Wager& wager, bool by_means) const {
  if (by_means) {
    Budget budget(4 * steps_allowed_for_means(wager), quiet_);
    return mean_result(game, budget);
  }
  if (wager.original.is_exact())
    return analyze(game, {.unlimited = !options_.keeps_budget, .distribution = false, .unreached_rows = false}, quiet_);
  require_finite_rounds(game);
  return PartialSolution(game, wager.plan, {.seed = options_.seed}, quiet_).play_to(options_.rounds);
}

Result Assessor::result_of(const Game& game, std::size_t wager, bool by_means) const {
  Machine reached = part_reached(game);
  {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(known_, [&](const Known& known) {
      return known.wager == wager && known.by_means == by_means && known.reached == reached;
    });
    if (found != known_.end()) {
      known_.splice(known_.begin(), known_, found);
      return found->result;
    }
  }
  Result result = work_out(game, wagers_[wager], by_means);
  const std::scoped_lock lock(mutex_);
  known_.push_front({wager, by_means, std::move(reached), result});
  if (known_.size() > kResultsKept) known_.pop_back();
  return result;
}

std::optional<std::vector<double>> Assessor::read(const Machine& machine, const std::set<std::size_t>& sketched) const
    try {
  std::vector<double> values(goals_.size());
  for (std::size_t index = 0; index < wagers_.size(); ++index) {
    const Wager& wager = wagers_[index];
    const Game game = game_of(machine, wager);
    const bool by_means = sketched.contains(index);
    const Result result = result_of(game, index, by_means);
    // The top award stays possible, unless it is itself what varies.
    if (sketched.empty() && credits_of(top_award(game, result)) < wager.top_award &&
        credits_of(listed_top_award(game)) == wager.listed_top_award)
      return std::nullopt;
    for (std::size_t i = 0; i < goals_.size(); ++i) {
      if (wager_of(goals_[i]) != index) continue;
      values[i] = by_means ? goals_[i].sketch(game, result) : goals_[i].figure(game, result, side_calculator()).value;
    }
  }
  return values;
} catch (const InputError&) {
  return std::nullopt;  // such as rounds that no longer end, which only rules out this design
} catch (const OverBudget&) {
  return std::nullopt;
}

std::optional<Figures> Assessor::measure(const Machine& machine) const {
  std::optional<Figures> figures = read(machine, {});
  for (std::size_t i = 0; figures && i < goals_.size(); ++i) (*figures)[i] = goals_[i].gauged((*figures)[i]);
  return figures;
}

Gauge<Machine> Assessor::sketch_near(const Machine& machine, bool by_means_alone) const {
  std::set<std::size_t> wagers;
  for (std::size_t index = 0; index < wagers_.size(); ++index) {
    const auto needs_more = [&](const Goal& goal) { return wager_of(goal) == index && !goal.aim().is_of_means; };
    if (wagers_[index].steps_for_means && (by_means_alone || std::ranges::none_of(goals_, needs_more)))
      wagers.insert(index);
  }
  return [this, wagers, known = read(machine, {}), sketched = read(machine, wagers)](const Machine& near) {
    std::optional<Figures> figures = known && sketched ? read(near, wagers) : std::nullopt;
    for (std::size_t i = 0; figures && i < goals_.size(); ++i) {
      double& figure = (*figures)[i];
      figure = goals_[i].gauged((*sketched)[i] > 0 ? (*known)[i] * (figure / (*sketched)[i]) : (*known)[i] + figure);
    }
    return figures;
  };
}

}  // namespace reelmath::tune
