#include "solve/calculator.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath {
namespace {

/// For an exact result whose distribution alone is past the budget.
void add_distribution(const Game& game, const AnalysisOptions& options, const SimulationOptions& fallback,
                      const RunControl& control, Result& result) {
  if (options.unlimited) return control.note("the distribution is left out: listing it exactly needs too much memory");
  control.note(fmt::format(
      "the figures are exact, but listing every win is past the budget: the distribution alone is simulated, from {}",
      counted(fallback.rounds, "round")));
  const Result simulated = simulate(game, fallback, control);
  require_whole(simulated);
  result.distribution = simulated.distribution;
  result.distribution->simulated_rounds = simulated.sampling->rounds;
}

Solution solve_game(const Game& game, const AnalysisOptions& options, const SimulationOptions& fallback,
                    const RunControl& control) {
  Analyst analyst(game, options, control);
  std::string obstacle;
  try {
    Result result = analyst.whole();
    if (options.distribution && !result.distribution) add_distribution(game, options, fallback, control, result);
    return {std::move(result)};
  } catch (const OverBudget& reason) {
    if (options.unlimited) throw;
    obstacle = reason.what();
  }
  require_finite_rounds(game);
  const auto partial = std::make_shared<PartialSolution>(game, analyst, fallback, control);
  control.note(fmt::format("no exact method fits the budget: {}. Simulating {} {}; --exact goes on regardless.",
                           obstacle, counted(fallback.rounds, "round"),
                           partial->has_exact_part() ? "for the part that is not solved" : "instead"));
  if (partial->has_exact_part()) return {partial->play_to(fallback.rounds), partial};
  // A plain run can be stopped, and still give the figures of its first rounds.
  Result result = simulate(game, fallback, control);
  result.sampling.value().exact_modes.emplace();
  return {std::move(result), partial};
}

}  // namespace

Result analyze_or_simulate(const Game& game, const AnalysisOptions& options, const SimulationOptions& fallback,
                           const RunControl& control) {
  return solve_game(with_policy(game, control), options, fallback, control).result;
}

Solution Calculator::solve(const Game& game, bool wants_distribution) const {
  const AnalysisOptions options{
      .unlimited = unlimited_, .distribution = wants_distribution, .distribution_is_optional = true};
  Solution solution = solve_game(with_policy(game, control_), options, fallback_, control_);
  require_whole(solution.result);
  if (!wants_distribution) {
    solution.result.distribution.reset();
  } else if (!solution.result.distribution) {
    throw InputError("the distribution is too large to list exactly; leave out --exact");
  }
  return solution;
}

Result Calculator::figures(const Game& game) const { return solve(game, false).result; }

Result Calculator::with_distribution(const Game& game) const { return solve(game, true).result; }

std::optional<Result> Calculator::exact(const Game& game) const {
  try {
    return analyze(with_policy(game, control_), {.unlimited = unlimited_, .distribution = false}, control_);
  } catch (const OverBudget&) {
    return std::nullopt;
  }
}

Result Calculator::simulated(const Game& game) const {
  require_finite_rounds(game);
  Result result = simulate(with_policy(game, control_), fallback_, control_);
  require_whole(result);
  result.distribution.reset();
  return result;
}

bool coins_matter(const Machine& machine) {
  for (const Mode& mode : machine.modes) {
    if (!mode.hooks.find_all(logic::Op::kCoins).empty()) return true;
    for (const Rule& rule : mode.rules) {
      for (const auto& entry : rule.pays.entries) {
        if (!entry.value.per_coin.empty()) return true;
      }
    }
  }
  return false;
}

Game at_coins(const Game& game, int coins) {
  Settings settings = game.settings();
  settings.coins = coins;
  return playable_game(game.machine(), settings);
}

}  // namespace reelmath
