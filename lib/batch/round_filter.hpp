#pragma once

#include <set>

#include "rules/events.hpp"
#include "simulate/simulator.hpp"

namespace reelmath::batch {

/// Picks the rounds that meet all of some conditions. The game must outlive it.
class RoundFilter {
 public:
  struct Conditions {
    std::optional<double> min_win;    // in credits
    std::optional<std::string> rule;  // "Steak", or "Steak x5"
    std::optional<std::string> mode;
  };

  /// Throws InputError for a rule or mode that the game lacks.
  RoundFilter(const Game& game, const Conditions& conditions);

  bool passes(const Round& round) const;
  /// Those of a block's first rounds that may pass, in order. The kernels rule out the others, so few are replayed.
  std::vector<int> candidates(Simulator& simulator, int worker, std::uint64_t block, int rounds) const;

 private:
  std::uint64_t rule_wins(const BlockOutcome& outcome) const;
  std::vector<bool> entering(const BlockOutcome& outcome, const std::set<ModeId>& modes) const;

  const Game& game_;
  std::optional<double> min_win_;
  std::vector<PrizeId> prizes_;  // of the rule
  std::set<ModeId> rule_modes_;
  std::optional<ModeId> mode_;
};

}  // namespace reelmath::batch
