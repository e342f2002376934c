#pragma once

#include <stdexcept>

#include <memory>
#include <set>
#include "rules/openings.hpp"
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
  /// Fill in the rows of modes that no round reaches.
  bool unreached_rows = true;
};

/// The exact work would pass the budget. The message says which work, and by how much where that is known.
class OverBudget : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  std::optional<ModeId> mode;  // whose spins or states were too many, if it was one mode's
  bool is_of_first_spin = false;
};

/// Exact figures. Throws OverBudget, Interrupted, or InputError for a game whose rounds do not end.
Result analyze(const Game& game, const AnalysisOptions& options = {}, const RunControl& control = {});

/// The exact part of a game that is past the budget as a whole.
struct PartialAnalysis {
  /// The figures of a game that pays nothing in the rounds that are left open. Its rows do count their first spins.
  Result solved;
  /// Those rounds, apart by the modes that they start.
  std::vector<std::shared_ptr<const Openings>> open;
  std::set<ModeId> unsolved;  // the modes that were given up
};

/// One game's exact work, which is kept for lesser answers where the whole is past the budget.
class Analyst {
 public:
  /// The game and the control outlive it.
  Analyst(const Game& game, const AnalysisOptions& options, const RunControl& control);
  ~Analyst();

  /// As `analyze`.
  Result whole();
  /// Once that has failed. None where not even the first spin can be solved.
  std::optional<PartialAnalysis> in_part();
  /// The same at once, for a game like one in which those modes were given up.
  std::optional<PartialAnalysis> in_part(const std::set<ModeId>& unsolved);
  /// Likewise: a result with its rows and its RTP before any cap. It has the odds of hits and of entries where it has a
  /// hit frequency above 0, and perhaps an interval that bounds what the cap cuts off. None where these are past the
  /// budget too.
  std::optional<Result> means_alone();

 private:
  struct Work;
  std::unique_ptr<Work> work_;
};

/// Throws InputError if a little work shows that the game's rounds have no finite expected length.
void require_finite_rounds(const Game& game);

}  // namespace reelmath
