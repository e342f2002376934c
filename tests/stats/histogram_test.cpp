#include <array>

#include "stats/histogram.hpp"

#include <doctest/doctest.h>

#include "stats/bands.hpp"

namespace reelmath {

TEST_CASE("a histogram stops growing at its limit, whatever the order of the wins") {
  constexpr std::int64_t kWins = kMostDistinctWins + 10;
  Histogram whole;
  std::array<Histogram, 2> halves;
  for (std::int64_t win = 1; win <= kWins; ++win) {
    whole.add(Credits(win), 1);
    halves[win % 2].add(Credits(win), 1);
  }
  CHECK_FALSE(halves[0].banded);
  halves[0].add(halves[1]);
  for (const Histogram& histogram : {whole, halves[0]}) {
    CHECK(histogram.banded);
    CHECK(histogram.entries.size() < 10'000);
    CHECK(histogram.power_sums[0] == kWins * (kWins + 1) / 2);
    // The band from 4,096 has four wins.
    CHECK(histogram.entries.at(Credits(4096)).rounds == 4);
    CHECK(to_mpz(histogram.entries.at(Credits(4096)).ticks) == 4096 + 4097 + 4098 + 4099);
  }
}

TEST_CASE("a big sum carries past 128 bits") {
  BigSum sum;
  const Uint128 half = Uint128{1} << 127;
  for (int i = 0; i < 3; ++i) sum.add(half);
  sum.add_product(half, 4);
  CHECK(sum.value() == mpz_class(7) << 127);
}

TEST_CASE("a fraction becomes the nearest double") {
  CHECK(to_double(ratio(1, 10)) == 0.1);
  CHECK(to_double(ratio(-2, 3)) == -2.0 / 3);
}

}  // namespace reelmath
