#pragma once

#include <vector>

#include "rules/events.hpp"

namespace reelmath {

/// Adds a win for each paying cluster of one rule.
void add_cluster_wins(const Game& game, ModeId mode, RuleId rule, const Board& board, std::vector<Win>& wins);

}  // namespace reelmath
