#pragma once

#include "exact/analyze.hpp"
#include "simulate/simulate.hpp"
#include "solve/best_play.hpp"
#include "solve/partial_solution.hpp"

namespace reelmath {

/// A game's figures and, unless they are exact, the means to make them closer.
struct Solution {
  Result result;
  std::shared_ptr<PartialSolution> partial;
};

/// Exact figures or, past the budget, a note and figures that are sampled as far as they must be.
Result analyze_or_simulate(const Game& game, const AnalysisOptions& options, const SimulationOptions& fallback,
                           const RunControl& control);

/// Gives the figures of the many related games that a sheet or an audit needs, without their distributions.
class Calculator {
 public:
  explicit Calculator(RunControl control = {}, SimulationOptions fallback = {}, bool unlimited = false)
      : control_(std::move(control)), fallback_(std::move(fallback)), unlimited_(unlimited) {}

  /// Exact where the budget allows, and otherwise simulated. Throws Interrupted in place of a partial result.
  Result figures(const Game& game) const;
  /// None past the budget.
  std::optional<Result> exact(const Game& game) const;
  Result simulated(const Game& game) const;
  /// As `figures`, with the distribution.
  Result with_distribution(const Game& game) const;
  /// As `figures` or `with_distribution`.
  Solution solve(const Game& game, bool wants_distribution) const;
  const RunControl& control() const { return control_; }
  bool is_unlimited() const { return unlimited_; }

 private:
  RunControl control_;
  SimulationOptions fallback_;
  bool unlimited_;
};

/// Whether the number of coins changes anything but the size of the bet and the wins.
bool coins_matter(const Machine& machine);

/// The game at another number of coins.
Game at_coins(const Game& game, int coins);

}  // namespace reelmath
