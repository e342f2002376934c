#pragma once

#include "stats/result.hpp"

namespace reelmath::audit {

/// The largest pay of the pay table, before multipliers, over all the rules and modes that offer it.
struct TopAward {
  std::string name;
  Fraction credits;
  Figure per_round;  // mean wins; 0 where a simulation never saw it
};

/// Leaves out the pays that exact figures show cannot be won. None where nothing pays.
std::optional<TopAward> top_award(const Game& game, const Result& result);

/// "Steak x5", or a pattern's name alone.
std::string row_name(const RuleRow& row);

}  // namespace reelmath::audit
