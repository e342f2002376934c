#include <fmt/core.h>

#include <algorithm>

#include "console.hpp"
#include "exact/analyze.hpp"
#include "game_flags.hpp"
#include "result_view.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath::cli {
namespace {

std::string chosen_kernel(const Flags& flags) {
  const std::vector<std::string> kernels = kernel_names();
  std::string kernel = flags.text("--kernel").value_or(kernels.front());
  if (std::ranges::find(kernels, kernel) != kernels.end()) return kernel;
  throw InputError(fmt::format("--kernel takes {} on this processor, not {}", joined(kernels), in_quotes(kernel)));
}

Exit run_simulate(const Flags& flags) {
  SimulationOptions options = chosen_simulation(flags);
  options.precision = flags.percentage("--precision", 1e-9, 0.5);
  if (options.precision && !flags.has("--rounds")) options.rounds = kMostRounds;
  options.kernel = chosen_kernel(flags);
  const ResultView view(flags);
  const audit::Catalogue catalogue = open_machine(flags);
  const Game game = chosen_game(catalogue, flags);
  require_finite_rounds(game);

  Job job(flags);
  const Result result = simulate(game, options, job.control());
  const double seconds = job.seconds();
  const std::uint64_t rounds = result.sampling->rounds;
  job.clear_progress();
  print_to_stderr(fmt::format("Played {} in {:.2f} s: {} rounds a second (seed {}, kernel {}, {})\n",
                              counted(rounds, "round"), seconds,
                              with_separators(fmt::format("{:.0f}", static_cast<double>(rounds) / seconds)),
                              options.seed, options.kernel, counted(job.control().threads, "thread")));
  if (options.precision && !result.sampling->partial && kZ95 * result.rtp.std_error.value_or(1) > *options.precision) {
    print_note("--rounds ended the run before it reached --precision");
  }
  return view.show(catalogue, game, result, job);
}

}  // namespace

Command simulate_command() {
  return Command{"simulate",
                 "Estimate the same figures by playing rounds",
                 {"simulate machines/red-white-blue.json --rounds 100M", "simulate game.json --precision 0.01% --json"},
                 {machine_argument(),
                  {"--rounds,--spins", "N", "Rounds to play, such as 1e9 or 250M (default: 10M)"},
                  {"--seed", "S", "Equal seeds give equal results (default: 1)"},
                  {"--precision", "P", "Play until the RTP's 95% interval is ±P, such as 0.01%"},
                  {"--kernel", "NAME", "An instruction set, or plain (default: the fastest)"}},
                 run_simulate}
      .with(report_flags())
      .with(game_flags());
}

}  // namespace reelmath::cli
