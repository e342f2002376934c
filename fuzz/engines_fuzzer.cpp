// Any bytes are refused with a message, or give a game on which all the engines agree.

#include <fmt/format.h>

#include <cmath>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <thread>

#include "exact/analyze.hpp"
#include "formats/machine_reader.hpp"
#include "rules/round.hpp"
#include "simulate/simulate.hpp"
#include "simulate/streams.hpp"
#include "support/errors.hpp"

namespace reelmath {
namespace {

/// Enough for a second batch of lanes.
constexpr int kMostRoundsPlayed = 1100;
constexpr std::size_t kMostCells = 12'000;
constexpr std::chrono::milliseconds kPatience(150);

void require(bool holds, std::string_view claim) {
  if (holds) return;
  fmt::print(stderr, "untrue: {}\n", claim);
  std::abort();
}

bool is_close(double a, double b) { return std::abs(a - b) <= 1e-7 * std::max(std::abs(a), std::abs(b)) + 1e-10; }

/// None where the work is refused, past the budget, or too slow to fuzz.
std::optional<Result> analyze_briefly(const Game& game, const AnalysisOptions& options) {
  std::atomic<bool> stop = false;
  const std::jthread timer([&](const std::stop_token& done) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, done, kPatience, [] { return false; });
    stop = true;
  });
  try {
    return analyze(game, options, {.stop = &stop});
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const OverBudget&) {
    return std::nullopt;
  } catch (const Interrupted&) {
    return std::nullopt;
  }
}

/// How many of the first rounds are soon played, and without an error.
std::uint64_t quick_rounds(const Game& game) {
  BlockChance chance(game, SimulationOptions().seed, 0);
  RoundState player(game);
  std::size_t cells = 0;
  const auto count_cells = [&](const Spin& spin) {
    cells += spin.evaluations.size() * (1 + spin.evaluations.front().board.cell_count());
    if (cells + player.steps / 10 > kMostCells) throw InputError("too long to fuzz");
  };
  std::uint64_t rounds = 0;
  try {
    for (; rounds < kMostRoundsPlayed; ++rounds) {
      chance.begin_round(rounds);
      play_round(game, player, chance, count_cells);
      cells += player.steps / 10;
    }
  } catch (const InputError&) {
    return rounds;
  }
  return rounds;
}

void compare_methods(const Result& merged, const Result& enumerated) {
  require(merged.rtp_exact == enumerated.rtp_exact, "both methods give the same fraction");
  for (const auto figure : {&Result::rtp, &Result::hit_frequency, &Result::base_hit_frequency}) {
    require(is_close((merged.*figure).value, (enumerated.*figure).value), "both methods give the same figures");
  }
  const auto second_moment = [](const Result& of) { return std::hypot(of.std_dev.value, of.rtp.value); };
  require(is_close(second_moment(merged), second_moment(enumerated)), "both methods give the same deviation");
  for (std::size_t row = 0; row < merged.rules.size(); ++row) {
    require(is_close(merged.rules[row].rtp.value, enumerated.rules[row].rtp.value), "both methods give the same rows");
  }
}

void check_distribution(const Result& exact) {
  double sum = exact.distribution->tail;
  for (const DistributionRow& row : exact.distribution->rows) sum += row.probability;
  require(is_close(sum, 1), "the distribution sums to 1");
}

void compare_kernel(const Game& game, const LaneOps& ops, const Result& plain) {
  try {
    const Result own = simulate(game, {.rounds = plain.sampling->rounds, .kernel = std::string(ops.name)});
    require(own == plain, "kernels play as the rules do");
  } catch (const InputError& error) {
    require(false, fmt::format("kernels refuse only what the rules do ({})", error.what()));
  }
}

void compare_kernels(const Game& game, std::uint64_t rounds, const std::optional<Result>& exact) {
  const Result plain = simulate(game, {.rounds = rounds, .kernel = "plain"});
  for (const LaneOps* ops : available_lane_ops()) compare_kernel(game, *ops, plain);
  for (std::size_t row = 0; exact && row < plain.rules.size(); ++row) {
    require(plain.rules[row].frequency.value == 0 || exact->rules[row].frequency.value > 0, "what was won can be won");
  }
}

void check_engines(const Game& game) {
  const std::optional<Result> merged = analyze_briefly(game, {.distribution_is_optional = true});
  if (merged) {
    if (merged->distribution) check_distribution(*merged);
    const std::optional<Result> enumerated = analyze_briefly(game, {.enumerate = true, .distribution = false});
    if (enumerated) compare_methods(*merged, *enumerated);
  }
  if (const std::uint64_t rounds = quick_rounds(game)) compare_kernels(game, rounds, merged);
}

}  // namespace
}  // namespace reelmath

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace reelmath;
  try {
    const Machine machine = read_machine({reinterpret_cast<const char*>(data), size}, "fuzz.json");
    Settings settings{.choose = {size % 3 == 0 ? "first" : "random"}};
    if (!machine.bets.empty() && size % 2 == 0) settings.bet = machine.bets.front().name;
    check_engines(Game(machine, settings));
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
