#pragma once

#include <cstdint>

namespace reelmath {

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

/// Throws the InputError for a figure that does not fit 63 bits.
[[noreturn]] void throw_overflow();

inline std::int64_t checked_add(std::int64_t a, std::int64_t b) {
  std::int64_t sum = 0;
  if (__builtin_add_overflow(a, b, &sum)) throw_overflow();
  return sum;
}

inline std::int64_t checked_multiply(std::int64_t a, std::int64_t b) {
  std::int64_t product = 0;
  if (__builtin_mul_overflow(a, b, &product)) throw_overflow();
  return product;
}

std::int64_t checked_lcm(std::int64_t a, std::int64_t b);

}  // namespace reelmath
