#include "audit/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace reelmath::audit {

double normal_p_value(double z) { return std::erfc(std::abs(z) / std::numbers::sqrt2); }

double z_for(double confidence) {
  double low = 0;
  double high = 40;
  for (int step = 0; step < 64; ++step) {
    const double middle = (low + high) / 2;
    (normal_p_value(middle) > 1 - confidence ? low : high) = middle;
  }
  return low;
}

double poisson_p_value(double count, double mean) {
  if (mean <= 0) return count > 0 ? 0 : 1;
  const bool above = count > mean;
  double k = above ? std::floor(count) : std::ceil(count);
  double tail = 0;
  for (double term = std::exp(k * std::log(mean) - mean - std::lgamma(k + 1)); term > tail * 1e-17;) {
    tail += term;
    term *= above ? mean / ++k : k-- / mean;
  }
  return std::min(1.0, 2 * tail);
}

}  // namespace reelmath::audit
