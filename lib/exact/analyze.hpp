#pragma once

#include <stdexcept>

#include "stats/result.hpp"
#include "support/run_control.hpp"

namespace reelmath {

struct AnalysisOptions {
  /// Play every combination through the plain evaluator, in place of merging states.
  bool enumerate = false;
  /// Go on past the budget of work.
  bool unlimited = false;
  /// List the whole distribution of wins, which can take longer than all the other figures.
  bool distribution = true;
  /// Leave the distribution out, and do not fail, where it alone is past the budget.
  bool distribution_is_optional = false;
};

/// The exact work would pass the budget. The message says which work, and by how much where that is known.
class OverBudget : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Exact figures. Throws OverBudget, Interrupted, or InputError for a game whose rounds do not end.
Result analyze(const Game& game, const AnalysisOptions& options = {}, const RunControl& control = {});

/// Throws InputError if a little work shows that the game's rounds have no finite expected length.
void require_finite_rounds(const Game& game);

}  // namespace reelmath
