#include "simulate/simulate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "simulate/simulator.hpp"
#include "simulate/streams.hpp"
#include "stats/summarize.hpp"
#include "support/errors.hpp"

namespace reelmath {
namespace {

/// In fewer rounds the rare wins are missing, and the interval looks narrower than it is.
constexpr std::uint64_t kFewestRoundsForPrecision = 128 * kBlockRounds;

/// The fixed round counts at which a run looks at its figures: doubling, or where a precision waits, an eighth more.
std::uint64_t next_milestone(std::uint64_t rounds, bool seeks_precision) {
  if (!seeks_precision || rounds < kFewestRoundsForPrecision) return std::max(kBlockRounds, 2 * rounds);
  return rounds + rounds / kBlockRounds / 8 * kBlockRounds;
}

/// The rounds that the precision will take, by the error so far.
double rounds_for_precision(const Milestone& so_far, double precision) {
  const double excess = kZ95 * so_far.rtp.std_error.value_or(HUGE_VAL) / precision;
  return std::max(static_cast<double>(so_far.rounds) * excess * excess, double{kFewestRoundsForPrecision});
}

}  // namespace

Result simulate(const Game& game, const SimulationOptions& options, const RunControl& control) {
  if (options.rounds < 1 || options.rounds > kMostRounds) {
    throw InputError(fmt::format("the number of rounds must be from 1 to {}", kMostRounds));
  }
  Simulator simulator(game, options.seed, options.kernel, control);
  Tally tally(game);
  std::vector<Milestone> convergence;
  const auto most_rounds = static_cast<double>(options.rounds);
  double expected_rounds = options.precision ? std::min(most_rounds, double{kFewestRoundsForPrecision}) : most_rounds;
  const auto go_on = [&](std::uint64_t reached) {
    const auto done = static_cast<double>(reached);
    control.report({"simulating", done, std::max(done, expected_rounds)});
    return !control.stop_requested();
  };
  bool finished = false;
  do {
    const std::uint64_t end = std::min(options.rounds, next_milestone(tally.rounds, options.precision.has_value()));
    simulator.play(tally.rounds, end, tally, go_on);
    convergence.push_back({tally.rounds, simulated_rtp(game, tally)});
    if (options.precision)
      expected_rounds = std::min(most_rounds, rounds_for_precision(convergence.back(), *options.precision));
    const bool precise = options.precision && static_cast<double>(end) >= expected_rounds;
    finished = tally.rounds == end && (end == options.rounds || precise);
  } while (!finished && !control.stop_requested());

  Result result = summarize(game, tally, options.seed);
  result.sampling->partial = !finished;
  result.sampling->convergence = std::move(convergence);
  return result;
}

}  // namespace reelmath
