#pragma once

#include <optional>
#include <string>
#include <vector>

#include "stats/result.hpp"
#include "support/run_control.hpp"

namespace reelmath {

/// The most rounds in one run.
constexpr std::uint64_t kMostRounds = 1'000'000'000'000'000'000;

struct SimulationOptions {
  /// With `precision`, the most that may be played.
  std::uint64_t rounds = 10'000'000;
  std::uint64_t seed = 1;
  /// Stop once the 95% interval of the RTP is this narrow on each side, as a fraction of 1.
  std::optional<double> precision;
  /// One of `kernel_names()`, or empty for the fastest. It changes no figure.
  std::string kernel;
};

/// The kernels that this processor can run, fastest first. The last is "plain".
std::vector<std::string> kernel_names();

/// Figures by seeded Monte Carlo. If asked to stop, it gives those of the first rounds, marked as partial.
Result simulate(const Game& game, const SimulationOptions& options = {}, const RunControl& control = {});

}  // namespace reelmath
