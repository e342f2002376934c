#include "machine/draw.hpp"

namespace reelmath {

Fraction mean_of(const Draw<Fraction>& draw) {
  Fraction mean;
  for (std::size_t i = 0; i < draw.values.size(); ++i) {
    mean += draw.values[i] * Fraction::reduced(draw.weights[i], draw.weights.total());
  }
  return mean;
}

}  // namespace reelmath
