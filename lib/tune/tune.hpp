#pragma once

#include "audit/diff.hpp"
#include "tune/assessor.hpp"
#include "tune/dials.hpp"

namespace reelmath::tune {

struct TuneOptions {
  std::uint64_t seed = 1;
  /// For a game that can only be simulated: the rounds for each design. From 10 to 80 times as many confirm the last.
  std::uint64_t rounds = 1'000'000;
  bool simulate = false;  // even where exact figures can be had
  /// How many designs in a row may bring no real gain. The default is 2,000; 600 for several wagers; or 200 simulated.
  std::optional<std::uint64_t> patience;
  Freedom freedom;
  std::vector<std::string> vary;  // as for `find_knobs`
  bool free_odds = false;         // of features, which are otherwise held
};

struct Tuning {
  std::vector<Goal> goals;       // with the default tolerance filled in, and the held odds last
  Json document;                 // the tuned machine
  bool was_interrupted = false;  // the document is then the best so far, and the rest is not filled in
  std::vector<audit::Change> changes;
  Assessment before;
  /// From a fresh analysis, or from a simulation with a seed that the search did not use.
  Assessment after;
  std::uint64_t designs_measured = 0;
  std::optional<std::string> binding_constraint;  // none if every goal is met
};

/// `document` is the machine's file with its variant applied. An RTP that is a single point gets the default tolerance.
/// Throws InputError for locks, bounds or paths that cannot be used, and Interrupted before the search has begun.
Tuning tune(const Machine& machine, const Json& document, const std::vector<Goal>& goals, const TuneOptions& options,
            const RunControl& control);

}  // namespace reelmath::tune
