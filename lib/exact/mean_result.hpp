#pragma once

#include "exact/budget.hpp"
#include "stats/result.hpp"

namespace reelmath {

/// A result with only its means: the rows, each mode's spins, and the RTP before any cap. Without state they take one
/// rule at a time, which is far quicker than an analysis. Throws as `analyze` does.
Result mean_result(const Game& game, Budget& budget);

}  // namespace reelmath
