#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "batch/checkpoint.hpp"
#include "batch/runner.hpp"
#include "batch/shard.hpp"
#include "batch/sweep.hpp"
#include "commands/commands.hpp"
#include "console/console.hpp"
#include "console/job.hpp"
#include "flags/shared_flags.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace reelmath::cli {
namespace {

struct BatchFlags {
  Flags& all;
  Text inputs{all, "INPUT", takes::machine(),
              "Machine files, shipped machines' names, folders of machines, or job files", kOneOrMore};
  Text command{all, "--command", takes::word({"analyze", "simulate", "check"}),
               "What each job does (default: analyze)"};
  Text output{all, "--output,-o", takes::output("FOLDER", ValueForm::Paths::kFolders),
              "Where the results go (default: results)"};
  OutputFlags files{all};
  Text variants{all, "--variant", takes::variant(), "Run this variant; it and the next four may be repeated", kRepeats};
  Text bets{all, "--bet", takes::bet(), "Run this bet", kRepeats};
  Count lines{all, "--lines", takes::count("N", 1, limits::kLines), "Run with this many lines", kRepeats};
  Count coins{all, "--coins", takes::count("K", 1, limits::kCoins), "Run with this many coins", kRepeats};
  Count seeds{all, "--seed", takes::seed(), "Run with this seed", kRepeats};
  Text choose{all, "--choose", takes::strategy(),
              "Answer choices by best (default), worst, first, random or Name=Option", kRepeats};
  Text set{all, "--set", takes::text("PATH=VALUES"), "Change one value of the file, or sweep it: 2,3,5 or 2..5",
           kRepeats};
  Switch all_variants{all, "--all-variants", "Each machine as it stands, and all its variants"};
  Switch all_bets{all, "--all-bets", "The plain bet, and all the others"};
  Count rounds{all, "--rounds,--spins", takes::rounds(), "Rounds of each simulation (default: 10M)"};
  Option<double> precision{all, "--precision", takes::precision(),
                           "For simulate: play until the RTP's 95% interval is ±P"};
  Text claims{all, "--claims", takes::input(), "For check: a PAR sheet's figures to audit"};
  Text jurisdiction = jurisdiction_flag(all);
  Option<Encoding> encoding = encoding_flag(all);
  Switch slurm{all, "--slurm", "Submit each simulation's shards as a job array, and merge them"};
  Count shards{all, "--shards", takes::count("N", 1, batch::kMostShards), "Tasks in each array (default: 16)"};
  Count retries{all, "--retries", takes::count("N", 0, 1000),
                "Resubmissions of a shard that makes no headway (default: 3)"};
  Text partition{all, "--partition", takes::text("NAME"), "Slurm's partition"};
  Text time{all, "--time", takes::text("LIMIT"), "Slurm's time limit for one shard"};
  Count cpus{all, "--cpus", takes::count("N", 1, kMostThreads), "CPUs, and so threads, for one shard"};
  Text sbatch{all, "--sbatch", takes::text("OPTION"), "An option for sbatch, as in --sbatch=--mem=2G; may be repeated",
              kRepeats};
  Switch dry_run{all, "--dry-run", "Print the scripts, and submit nothing"};
  Option<int> threads = threads_flag(all, "Threads for each job (default: all cores)");
  Switch json{all, "--json", "Print the summary as one JSON object"};
  Text progress = progress_flag(all);
};

using TaskStatus = batch::Outcome::Status;

batch::Choices each_name(const Text& names, const Switch& every) {
  every.excludes(names);
  return {{names.values().begin(), names.values().end()}, every.given()};
}

batch::Plan chosen_plan(const BatchFlags& flags) {
  return {.command = flags.command.get(),
          .machines = flags.inputs.values(),
          .variants = each_name(flags.variants, flags.all_variants),
          .bets = each_name(flags.bets, flags.all_bets),
          .lines = flags.lines.values(),
          .coins = flags.coins.values(),
          .seeds = flags.seeds.values(),
          .choose = flags.choose.values(),
          .set = flags.set.values(),
          .rounds = flags.rounds.get(),
          .precision = flags.precision.get(),
          .claims = flags.claims.get(),
          .jurisdictions = flags.jurisdiction.values(),
          .encoding = flags.encoding.value_or({})};
}

batch::SlurmOptions chosen_slurm(const BatchFlags& flags) {
  flags.slurm.is_needed_by(flags.shards, flags.retries, flags.partition, flags.time, flags.cpus, flags.sbatch,
                           flags.dry_run);
  flags.slurm.excludes(flags.threads);
  flags.dry_run.excludes(flags.json);
  batch::SlurmOptions options{.sbatch = flags.sbatch.values()};
  for (const std::string& option : options.sbatch) {
    if (!option.starts_with('-')) takes::refuse(flags.sbatch.name(), "an option such as --mem=2G", option);
  }
  options.shards = flags.shards.value_or(options.shards);
  options.retries = flags.retries.value_or(options.retries);
  if (const auto partition = flags.partition.get()) options.sbatch.push_back("--partition=" + *partition);
  if (const auto time = flags.time.get()) options.sbatch.push_back("--time=" + *time);
  if (const auto cpus = flags.cpus.get()) options.sbatch.push_back(fmt::format("--cpus-per-task={}", *cpus));
  return options;
}

/// The results need no claim, since their names end in a hash of their inputs.
void claim_summaries(const BatchFlags& flags, const std::vector<batch::Task>& tasks, const std::string& folder) {
  Outputs outputs = flags.files.outputs(flags.encoding);
  std::set<std::string> machines;
  for (const batch::Task& task : tasks) {
    if (task.error.empty() && machines.insert(task.machine).second) outputs.add_input(task.machine);
  }
  for (const char* name : {"summary.csv", "summary.json"}) outputs.claim_in(folder, name, FileKind::kBatchSummary);
  if (batch::swept_path(tasks)) outputs.claim_in(folder, batch::kSweepPage, FileKind::kBatchSummary);
}

Exit print_errors(const std::vector<batch::Outcome>& outcomes) {
  Exit exit = Exit::kDone;
  for (const auto& outcome : outcomes) {
    const batch::Task& task = outcome.task;
    if (outcome.has_result() && outcome.status != TaskStatus::kOk) exit = std::max(exit, Exit::kNotMet);
    if (outcome.status != TaskStatus::kError) continue;
    print_error(task.name.empty() ? task.error : task.machine + ": " + task.error);
    exit = Exit::kBadInput;
  }
  return exit;
}

Exit run_batch(const BatchFlags& flags) {
  const batch::SlurmOptions slurm = chosen_slurm(flags);
  const std::string folder = flags.output.value_or("results");
  if (folder.empty() || folder == "-") takes::refuse(flags.output.name(), "a folder", folder);
  const std::vector<batch::Task> tasks = batch::plan_tasks(chosen_plan(flags));

  if (flags.choose && std::ranges::all_of(tasks, [](const batch::Task& task) { return task.settings.choose.empty(); }))
    print_note("no machine has choices, so --choose changes nothing");
  Job job(flags.threads.get(), flags.progress.given());
  const batch::Workplace place{std::filesystem::read_symlink("/proc/self/exe"), batch::ResultFolder(folder),
                               job.control()};
  std::vector<batch::Outcome> outcomes;
  outcomes.reserve(tasks.size());
  for (const batch::Task& task : tasks) outcomes.push_back(place.folder.look_up(task));
  if (flags.slurm) batch::require_shardable(outcomes);
  if (flags.dry_run) {
    for (const batch::Outcome& outcome : outcomes) {
      if (outcome.status == TaskStatus::kPending) print(batch::slurm_preview(outcome.task, place, slurm));
      if (outcome.status == TaskStatus::kOk) print_note(outcome.task.name + " already has its result");
    }
    return print_errors(outcomes);
  }

  const auto count = [&](TaskStatus status) { return std::ranges::count(outcomes, status, &batch::Outcome::status); };
  const auto pending = count(TaskStatus::kPending);
  const auto skipped = std::ranges::count_if(outcomes, &batch::Outcome::has_result);
  claim_summaries(flags, tasks, folder);
  make_folder(folder);
  const batch::FileLock lock(std::filesystem::path(folder) / "summary.json");
  flags.slurm ? batch::run_on_slurm(outcomes, place, slurm) : batch::run_locally(outcomes, place);
  place.folder.write_summaries(outcomes);
  if (batch::swept_path(tasks))
    job.control().note(
        fmt::format("{} charts the sweep", (std::filesystem::path(folder) / batch::kSweepPage).string()));
  job.conclude(fmt::format("Ran {} in {:.2f} s and skipped {} already done; the results are in {}",
                           counted(pending, "job"), job.seconds(), skipped, folder),
               {"done", static_cast<double>(pending), static_cast<double>(pending)});
  print(flags.json ? batch::summary_json(outcomes) : to_terminal(batch::summary_document(outcomes), stdout_style()));
  return print_errors(outcomes);
}

}  // namespace

Command batch_command() {
  return command_of("batch", "Run many machines and settings, here or on Slurm",
                    {"batch red-white-blue family.json --all-variants", "batch jobs.json -o night",
                     "batch red-white-blue --set multiplier=1..3 -o sweep",
                     "batch game.json --command simulate --rounds 1e12 --slurm --shards 200 --cpus 8"},
                    run_batch);
}

}  // namespace reelmath::cli
