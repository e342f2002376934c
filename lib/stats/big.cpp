#include "stats/big.hpp"

#include <cmath>
#include <limits>

namespace reelmath {

mpz_class to_mpz(Uint128 value) {
  return (mpz_class(static_cast<std::uint64_t>(value >> 64)) << 64) + static_cast<std::uint64_t>(value);
}

mpq_class to_mpq(Fraction value) { return {value.numerator(), value.denominator()}; }

mpq_class ratio(const mpz_class& numerator, const mpz_class& denominator) {
  mpq_class quotient(numerator, denominator);
  quotient.canonicalize();
  return quotient;
}

double to_double(const mpq_class& value) {
  const double nearer_zero = value.get_d();
  const double farther = std::nextafter(nearer_zero, sgn(value) < 0 ? -HUGE_VAL : HUGE_VAL);
  if (!std::isfinite(farther)) return nearer_zero;
  return abs(value - nearer_zero) <= abs(farther - value) ? nearer_zero : farther;
}

}  // namespace reelmath
