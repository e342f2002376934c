#pragma once

#include "machine/mode.hpp"
#include "rules/board.hpp"

namespace reelmath {

/// What a spin multiplies its wins by. Scatter rules have their own figure, since a boost may leave them out.
struct Multipliers {
  Fraction plain = 1;
  Fraction scatter = 1;

  Fraction on(const Rule& rule) const {
    if (rule.ignores_multipliers()) return 1;
    return rule.kind == RuleKind::kScatter ? scatter : plain;
  }
  /// Applies a boost that has counted `count`, on cells whose values sum to `values`.
  void boost(const Boost& boost, int count, Fraction values);
  Multipliers operator*(Fraction factor) const { return {plain * factor, scatter * factor}; }
  auto operator<=>(const Multipliers&) const = default;
};

/// The product of the boosts that read each board, or of those that read only the last.
Multipliers read_boosts(const Mode& mode, const Board& board, bool after_tumbles);

}  // namespace reelmath
