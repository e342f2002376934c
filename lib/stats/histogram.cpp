#include "stats/histogram.hpp"

#include <utility>

#include "stats/bands.hpp"

namespace reelmath {

void Histogram::add(Credits win, std::uint64_t rounds) {
  if (win == Credits() || rounds == 0) return;
  mpz_class term = rounds;
  for (mpz_class& sum : power_sums) sum += term *= win.ticks();
  add_entry(win, {rounds, Uint128{rounds} * static_cast<std::uint64_t>(win.ticks())});
}

void Histogram::add(const Histogram& other) {
  for (std::size_t power = 0; power < power_sums.size(); ++power) power_sums[power] += other.power_sums[power];
  if (other.banded && !banded) band();
  for (const auto& [win, entry] : other.entries) add_entry(win, entry);
}

void Histogram::add_entry(Credits win, const Entry& entry) {
  Entry& into = entries[banded ? Band(win).from : win];
  into.rounds += entry.rounds;
  into.ticks += entry.ticks;
  if (!banded && entries.size() > kMostDistinctWins) band();
}

void Histogram::band() {
  banded = true;
  for (const auto& [win, entry] : std::exchange(entries, {})) add_entry(win, entry);
}

}  // namespace reelmath
