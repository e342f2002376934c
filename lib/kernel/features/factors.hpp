#pragma once

#include "kernel/bytecode/bytecode.hpp"

namespace reelmath {

/// A mode's multipliers as whole numbers, so that all lanes can multiply them out together.
///
///     kBoardFactor = kDrawnFactor × kMeter, in `board_parts`
///     kFactor = kBoardFactor × kTumbleFactor × logic's multiplier, in `parts`
struct WholeFactors {
  WholeFactors(const Mode& mode, std::int64_t scale);

  std::vector<std::int64_t> drawn;   // by option
  std::vector<std::int64_t> tumble;  // by board
  std::int64_t meter_parts = 1;
  std::int64_t meter_start = 1;
  std::int64_t board_parts = 1;
  std::int64_t parts = 1;
  bool by_logic = false;
  bool varies = false;
};

}  // namespace reelmath
