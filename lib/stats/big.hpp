#pragma once

#include <gmpxx.h>

#include "support/fraction.hpp"

namespace reelmath {

mpz_class to_mpz(Uint128 value);
mpq_class to_mpq(Fraction value);
/// The quotient in lowest terms.
mpq_class ratio(const mpz_class& numerator, const mpz_class& denominator);
/// The nearest double. GMP's own conversion rounds towards 0.
double to_double(const mpq_class& value);

/// A sum that cannot overflow, and is quick while it fits 128 bits.
class BigSum {
 public:
  BigSum() = default;
  explicit BigSum(mpz_class value) : spilled_(std::move(value)) {}

  void add(Uint128 term) {
    if (low_ + term < low_) spill();
    low_ += term;
  }
  void add_product(Uint128 a, Uint128 b) {
    if ((a | b) >> 64 == 0) return add(a * b);
    spilled_ += to_mpz(a) * to_mpz(b);
  }
  void add(const BigSum& other) { spilled_ += other.value(); }
  mpz_class value() const { return spilled_ + to_mpz(low_); }

 private:
  void spill() {
    spilled_ = value();
    low_ = 0;
  }

  Uint128 low_ = 0;
  mpz_class spilled_;
};

}  // namespace reelmath
