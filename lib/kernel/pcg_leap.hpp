#pragma once

#include <array>
#include <cstdint>

#include "kernel/planes.hpp"

namespace reelmath {

/// The state of a 64-bit PCG generator.
struct PcgState {
  static constexpr std::uint64_t kMultiplier = 6364136223846793005ULL;

  /// What the next step adds to the state. Each step adds `kMultiplier` times as much as the one before.
  constexpr std::uint64_t stride() const { return state * (kMultiplier - 1) + increment; }

  std::uint64_t state;
  std::uint64_t increment;
};

/// A word of the generator gives 16 bits to each of this many lanes.
constexpr int kTicketsInWord = 4;

/// After n steps, the state is state + kPcgLeaps[n] × stride. So no step has to wait for another.
alignas(64) inline constexpr auto kPcgLeaps = [] {
  std::array<std::uint64_t, (kLanes + kLanePadding) / kTicketsInWord> leaps{};
  for (std::size_t steps = 1; steps < leaps.size(); ++steps)
    leaps[steps] = leaps[steps - 1] * PcgState::kMultiplier + 1;
  return leaps;
}();

}  // namespace reelmath
