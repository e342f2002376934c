#include "audit/verdict.hpp"

#include <cmath>

namespace reelmath::audit {

Estimate Estimate::of(const Figure& figure, bool exact) {
  if (exact) return exactly(figure.value);
  const double margin = figure.std_error > 0 ? kZForVerdicts * *figure.std_error : HUGE_VAL;
  return {figure.value, std::max(0.0, figure.value - margin), figure.value + margin};
}

Verdict Estimate::within(double least, double most) const {
  constexpr double kRounding = 1e-12;
  least -= kRounding * std::abs(least);
  most += kRounding * std::abs(most);
  if (high < least || low > most) return false;
  return low >= least && high <= most ? Verdict(true) : std::nullopt;
}

Estimate estimate_rate(const Figure& rate, const Result& result, double trials_per_round) {
  if (!result.sampling) return Estimate::exactly(rate.value);
  // Wilson's score interval, counting in the clumps in which the events came.
  const double error = rate.std_error.value_or(0);
  const double trials = trials_per_round * static_cast<double>(result.sampling->rounds);
  if (trials == 0 || !rate.std_error) return {rate.value, 0, HUGE_VAL};
  const double clump = std::max(1 / trials, rate.value > 0 ? error * error / rate.value : 0);
  const double shift = kZForVerdicts * kZForVerdicts * clump / 2;
  const double margin = std::hypot(kZForVerdicts * error, shift);
  return {rate.value, std::max(0.0, rate.value + shift - margin), rate.value + shift + margin};
}

}  // namespace reelmath::audit
