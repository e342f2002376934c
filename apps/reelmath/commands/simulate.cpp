#include <fmt/format.h>

#include "batch/checkpoint.hpp"
#include "batch/round_log.hpp"
#include "commands/commands.hpp"
#include "commands/result_view.hpp"
#include "console/console.hpp"
#include "exact/analyze.hpp"
#include "flags/log_flags.hpp"
#include "flags/shared_flags.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath::cli {
namespace {

struct SimulateFlags {
  Flags& all;
  Text machine = machine_argument(all);
  Count rounds{all, "--rounds,--spins", takes::rounds(), "Rounds to play, such as 1e9 or 250M (default: 10M)"};
  Count seed{all, "--seed", takes::seed(), "Equal seeds give equal results (default: 1)"};
  Option<double> precision{all, "--precision", takes::precision(),
                           "Play until the RTP's 95% interval is ±P, such as 0.01%"};
  Text kernel{all, "--kernel", takes::word(kernel_names(), "NAME"),
              "An instruction set, or plain (default: the fastest)"};
  Text shard{all, "--shard", takes::text("I/N"), "Play part I, from 0, of N; merge joins the parts' --json"};
  Text output{all, "--output,-o", takes::output(), "Write a shard's --json there, and only once it is whole"};
  Text checkpoint{all, "--checkpoint", takes::output(), "Save progress there, and go on from it"};
  Option<double> checkpoint_every{all, "--checkpoint-every", takes::amount("T", "seconds"),
                                  "Seconds between saves (default: 30)"};
  Text log{all, "--log", takes::output(), "Write the rounds in order, as .csv or .jsonl"};
  Text log_format{all, "--log-format", takes::text("csv|jsonl", {"csv", "jsonl"}),
                  "The log's format, whatever the file's name"};
  Switch log_spins{all, "--log-spins", "Log every spin with its board and draws, as verify reads them"};
  Option<double> min_win{all, "--min-win", takes::amount("CREDITS", "credits"),
                         "Log only rounds that win at least this"};
  Text rule{all, "--rule", takes::text("NAME"), "Log only rounds in which this rule wins, such as \"Steak x5\""};
  Text mode{all, "--mode", takes::mode(), "Log only rounds with a spin in this mode"};
  Text progress = progress_flag(all);
  ReportFlags report{all};
  GameFlags game{all};
  Switch json = json_flag(all);
};

void check_simulate_usage(const SimulateFlags& flags) {
  flags.shard.excludes(flags.precision, flags.report.paths, flags.report.full);
  flags.log.excludes(flags.checkpoint);
  flags.checkpoint_every.needs(flags.checkpoint);
  if (flags.output && !flags.shard) {
    throw InputError("--output needs --shard; --report FILE writes the figures of a whole run");
  }
  flags.output.needs(flags.json);
  flags.log.is_needed_by(flags.log_format, flags.log_spins, flags.min_win, flags.rule, flags.mode);
  if (flags.log.get() == "-" && (flags.json || flags.report.full || flags.report.paths)) {
    throw InputError("--log - takes the place of the figures; name a file for the log to have both");
  }
}

Outputs simulation_outputs(const SimulateFlags& flags) {
  Outputs outputs = flags.report.files.outputs(flags.game.encoding);
  if (const auto path = flags.checkpoint.get()) outputs.claim(*path, FileKind::kCheckpoint);
  if (const auto path = flags.log.get()) outputs.claim(*path, FileKind::kLog);
  if (const auto path = flags.output.get()) outputs.claim(*path, FileKind::kPart);
  return outputs;
}

batch::Shard chosen_shard(const SimulateFlags& flags) {
  const std::string typed = flags.shard.value_or("0/1");
  if (const auto shard = batch::parse_shard(typed)) return *shard;
  throw InputError(fmt::format("--shard takes I/N, with I from 0 to N - 1 and N up to {}, not {}",
                               with_separators(batch::kMostShards), in_quotes(typed)));
}

batch::LogOptions chosen_log(const SimulateFlags& flags) {
  using enum batch::LogOptions::Format;
  return {*flags.log,
          is_json_log(*flags.log, flags.log_format) ? kJsonLines : kCsv,
          flags.log_spins.given(),
          {flags.min_win.get(), flags.rule.get(), flags.mode.get()}};
}

/// Plays the run's rounds, with a checkpoint or a log if one is asked for. Returns false if it was stopped.
bool play_run(batch::SavedRun& run, const Game& game, const SimulationOptions& options, const SimulateFlags& flags,
              Job& job) {
  constexpr double kSecondsBetweenSaves = 30;
  std::optional<batch::Checkpoint> checkpoint;
  std::optional<batch::RoundLog> log;
  Pauses pauses;
  if (const auto path = flags.checkpoint.get()) {
    pauses = {[&](const Stretch& stretch) { checkpoint->save(stretch); },
              flags.checkpoint_every.value_or(kSecondsBetweenSaves)};
    checkpoint.emplace(*path, run);
    const bool replaces = flags.report.files.overwrite && kind_of_file(*path) != FileKind::kCheckpoint;
    if (auto saved = replaces ? std::nullopt : checkpoint->load(game)) {
      run.stretch = std::move(*saved);
      job.control().note(fmt::format("going on from the {} in {}", counted(run.stretch.tally.rounds, "round"), *path));
    } else {
      checkpoint->save(run.stretch);
    }
  }
  if (flags.log) pauses = log.emplace(game, options, chosen_log(flags), job.control()).pauses();

  const std::uint64_t before = run.stretch.tally.rounds;
  const bool finished =
      extend(run.stretch, game, options, job.control(), pauses) && (!log || log->end() == run.stretch.end());
  if (log) log->commit();
  const std::uint64_t played = run.stretch.tally.rounds - before;
  const double seconds = job.seconds();
  const auto done = static_cast<double>(run.stretch.tally.rounds);
  job.conclude(
      fmt::format("Played {} in {:.2f} s: {} rounds a second (seed {}, kernel {}, {})", counted(played, "round"),
                  seconds, with_separators(fmt::format("{:.0f}", static_cast<double>(played) / seconds)), options.seed,
                  options.kernel, counted(job.control().threads, "thread")),
      {finished ? "done" : "stopped", done, finished ? done : static_cast<double>(options.rounds - run.stretch.first)});
  return finished;
}

Exit run_simulate(const SimulateFlags& flags) {
  check_simulate_usage(flags);
  SimulationOptions options = chosen_simulation(flags.rounds, flags.seed);
  options.precision = flags.precision.get();
  if (options.precision && !flags.rounds) options.rounds = kMostRounds;
  options.kernel = flags.kernel.value_or(kernel_names().front());
  const batch::Shard shard = chosen_shard(flags);
  const ResultView view(flags.report, flags.json, simulation_outputs(flags));
  const Catalogue catalogue = flags.game.open(*flags.machine);
  const Game game = flags.game.of(catalogue);
  require_finite_rounds(game);

  batch::SavedRun run{.identity = batch::identity_of(game, options.seed),
                      .shard = shard,
                      .rounds = options.rounds,
                      .precision = options.precision,
                      .stretch = {shard.first(options.rounds), Tally(game)}};
  options.rounds = shard.end(options.rounds);
  Job job(flags.game.threads.get(), flags.progress.given());
  const bool finished = play_run(run, game, options, flags, job);
  const Exit exit = finished ? Exit::kDone : Exit::kInterrupted;
  if (flags.shard && flags.json) {
    run.machine_text = catalogue.text();
    if (finished || !flags.output) write_file(flags.output.value_or("-"), batch::saved_run_text(run));
    return exit;
  }
  if (flags.shard) {
    job.control().note(fmt::format("shard {} has {} from round {} on; --json writes the part that merge takes",
                                   shard.to_string(), counted(run.stretch.tally.rounds, "round"),
                                   with_separators(run.stretch.first)));
  }
  if (flags.log.get() == "-" || run.stretch.tally.rounds == 0) return exit;

  const Result result = result_of(run.stretch, game, options.seed, !finished);
  if (finished)
    if (options.precision && result.rtp.margin() > *options.precision)
      job.control().note("--rounds ended the run before it reached --precision");
  return view.show(catalogue, game, result, job);
}

}  // namespace

Command simulate_command() {
  return command_of("simulate", "Estimate a machine's figures by playing rounds",
                    {"simulate red-white-blue --rounds 100M", "simulate game.json --precision 0.01% --json"},
                    run_simulate);
}

}  // namespace reelmath::cli
