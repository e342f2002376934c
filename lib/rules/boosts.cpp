#include "rules/boosts.hpp"

#include "rules/scatter_rules.hpp"

namespace reelmath {

void Multipliers::boost(const Boost& boost, int count, Fraction values) {
  const Fraction* listed = boost.multipliers.find(count);
  Fraction factor = listed != nullptr ? *listed : 1;
  if (boost.sums_values && values > 0) factor = values;
  plain *= factor;
  if (boost.scatters) scatter *= factor;
}

Multipliers read_boosts(const Mode& mode, const Board& board, bool after_tumbles) {
  Multipliers product;
  for (const Boost& boost : mode.boosts) {
    if (boost.after_tumbles != after_tumbles) continue;
    const Scattered found = count_scattered(boost.of, boost.counting, board);
    product.boost(boost, found.count, found.values);
  }
  return product;
}

}  // namespace reelmath
