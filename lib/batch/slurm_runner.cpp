#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <map>
#include <numeric>
#include <thread>

#include "batch/merge.hpp"
#include "batch/runner.hpp"
#include "batch/slurm_job.hpp"
#include "exact/analyze.hpp"
#include "formats/shipped_machines.hpp"
#include "report/result_json.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace reelmath::batch {
namespace {

/// One character, to stand between single quotes.
std::string shell_character(std::string_view character) {
  if (character == "'") return R"('\'')";
  // A command's output loses its last line break, but IFS ends in one.
  if (character == "\n") return R"('"${IFS#??}"')";
  if (printable(character) == character) return std::string(character);
  std::string octal;
  for (const unsigned char byte : character) octal += fmt::format("\\{:03o}", byte);
  return fmt::format(R"sh('"$(printf '{}')"')sh", octal);
}

std::string shell_word(std::string_view text) {
  std::string word = "'";
  while (!text.empty()) {
    const std::string_view before = text;
    take_character(text);
    word += shell_character(before.substr(0, before.size() - text.size()));
  }
  return word + "'";
}

/// A command as a shell reads it back, with no control character in the text.
std::string shell_words(std::vector<std::string> words) {
  for (std::string& word : words) word = shell_word(word);
  return joined(words, " ");
}

/// The folder in which a task's shards keep their parts, checkpoints and logs.
std::filesystem::path shard_folder(const Task& task, const Workplace& place, const SlurmOptions& options) {
  return place.folder.path_of(task, fmt::format(".{}-shards", options.shards));
}

/// The shell script that each task of the job array runs.
std::string shard_script(const Task& task, const Workplace& place, const SlurmOptions& options) {
  std::vector<std::string> command{place.program, "simulate", "machine.json"};
  command.insert(command.end(), task.flags.begin(), task.flags.end());
  return fmt::format(R"(#!/bin/sh
set -eu
cd {}
shard=$SLURM_ARRAY_TASK_ID
exec {} \
  --threads "${{SLURM_CPUS_PER_TASK:-1}}" --shard "$shard/{}" --checkpoint "$shard.checkpoint" \
  --json --output "$shard.part" 2>"$shard.log"
)",
                     shell_word(shard_folder(task, place, options).string()), shell_words(command), options.shards);
}

constexpr std::size_t kMostArraysAtOnce = 32;
constexpr std::chrono::milliseconds kSlurmPoll{250};

/// One task on the cluster. A shard counts as done when its part is there, whatever Slurm says of it.
class JobArray {
 public:
  JobArray(Outcome& outcome, const Workplace& place, const SlurmOptions& options)
      : outcome_(outcome),
        place_(place),
        options_(options),
        folder_(shard_folder(outcome.task, place, options)),
        missing_(options.shards) {
    std::iota(missing_.begin(), missing_.end(), 0);
  }

  /// Does what is due, and tells whether the task has ended.
  bool advance() {
    try {
      if (!job_) prepare();
      const bool awaited = job_->is_awaited();
      collect();
      const bool busy = awaited || (!missing_.empty() && job_->may_be_queued());
      if (!busy) collect();  // a part may have come while Slurm was asked
      if (!busy) missing_.empty() ? finish() : submit();
    } catch (const InputError& error) {
      cancel();
      outcome_.fail(error.what());
    }
    return outcome_.status != Outcome::Status::kPending;
  }

  void cancel() {
    if (job_) job_->cancel();
  }

  double share() const { return 1 - static_cast<double>(missing_.size()) / static_cast<double>(options_.shards); }

 private:
  struct ShardHistory {
    std::uint64_t rounds = 0;    // in its checkpoint, when it was last submitted
    std::uint64_t failures = 0;  // submissions that played none
  };

  std::string file(std::uint64_t shard, std::string_view extension) const {
    return folder_ / fmt::format("{}.{}", shard, extension);
  }

  /// The shards read a copy of the machine, so that an edit during the night cannot reach them.
  void prepare() {
    const Task& task = outcome_.task;
    const std::string bytes = read_machine_file(task.machine);
    const Catalogue catalogue(bytes, task.machine, task.encoding);
    const Game game(catalogue.with_overrides(task.settings.set, task.variant).machine(task.variant), task.settings);
    if (game.machine().sha256 != task.sha256) throw InputError(task.machine + " was changed while the batch ran");
    require_finite_rounds(game);
    make_folder(folder_);
    write_file(folder_ / "machine.json", bytes);
    write_file(folder_ / "shard.sh", shard_script(task, place_, options_));
    job_.emplace(folder_, options_, place_.control);
  }

  void collect() {
    std::erase_if(missing_, [&](std::uint64_t shard) {
      const std::string part = file(shard, "part");
      if (!std::filesystem::exists(part)) return false;
      try {
        merger_.add_file(part);
        return true;
      } catch (const InputError& error) {
        place_.control.note(fmt::format("{}; its shard will be run again", error.what()));
        std::filesystem::remove(part);
        return false;
      }
    });
  }

  std::uint64_t saved_rounds(std::uint64_t shard) const {
    const std::string path = file(shard, "checkpoint");
    try {
      return read_saved_run(read_file(path), path, SavedRun::Kind::kCheckpoint).stretch.tally.rounds;
    } catch (const InputError&) {
      return 0;  // the shard has not started, or its log will say what is wrong
    }
  }

  /// Only a shard that made no headway uses up a retry, so a time limit may cut a long one any number of times.
  void count_failures(bool has_run) {
    std::vector<std::uint64_t> spent;
    for (const std::uint64_t shard : missing_) {
      ShardHistory& history = histories_[shard];
      const std::uint64_t rounds = saved_rounds(shard);
      if (has_run && rounds <= history.rounds && ++history.failures > options_.retries) spent.push_back(shard);
      history.rounds = std::max(history.rounds, rounds);
    }
    if (spent.empty()) return;
    throw InputError(fmt::format("shards {} did not finish in {}; see {}", as_ranges(spent),
                                 counted(submissions_, "submission"), file(spent.front(), "log")));
  }

  void submit() {
    const bool has_run = !histories_.empty() && job_->was_accepted();
    if (has_run) ++submissions_;
    count_failures(has_run);
    if (has_run) {
      place_.control.note(fmt::format("{}: resubmitting shards {} (try {})", outcome_.task.name, as_ranges(missing_),
                                      submissions_ + 1));
    }
    job_->submit(as_ranges(missing_));
  }

  void finish() {
    if (const auto gaps = merger_.gaps()) throw InputError(*gaps);
    outcome_ = place_.folder.store(outcome_.task, report::result_json(merger_.result()));
    std::error_code left_behind;
    std::filesystem::remove_all(folder_, left_behind);
  }

  Outcome& outcome_;
  const Workplace& place_;
  const SlurmOptions& options_;
  std::filesystem::path folder_;
  std::vector<std::uint64_t> missing_;
  Merger merger_;
  std::optional<SlurmJob> job_;
  std::map<std::uint64_t, ShardHistory> histories_;
  std::uint64_t submissions_ = 0;  // of this run, which Slurm took and has ended
};

}  // namespace

void require_shardable(const std::vector<Outcome>& outcomes) {
  for (const Outcome& outcome : outcomes) {
    if (outcome.task.command != "simulate") throw InputError("--slurm runs only simulations; add --command simulate");
    if (outcome.task.seeks_precision) throw InputError("--slurm needs a number of rounds, not a precision");
  }
}

std::string slurm_preview(const Task& task, const Workplace& place, const SlurmOptions& options) {
  const std::string submission = shell_words(
      sbatch_command(shard_folder(task, place, options), fmt::format("0-{}", options.shards - 1), options.sbatch));
  return shard_script(task, place, options) + "# Submitted with: " + submission + "\n";
}

void run_on_slurm(std::vector<Outcome>& outcomes, const Workplace& place, const SlurmOptions& options) {
  std::list<JobArray> arrays;
  for (Outcome& outcome : outcomes) {
    if (outcome.status == Outcome::Status::kPending) arrays.emplace_back(outcome, place, options);
  }
  const auto total = static_cast<double>(arrays.size());
  try {
    while (!arrays.empty()) {
      double left = 0;
      std::size_t active = 0;
      arrays.remove_if([&](JobArray& array) {
        if (place.control.stop_requested()) throw Interrupted();
        if (active < kMostArraysAtOnce && array.advance()) return true;
        ++active;
        left += 1 - array.share();
        return false;
      });
      place.control.report({"running on Slurm", total - left, total});
      std::this_thread::sleep_for(kSlurmPoll);
    }
  } catch (...) {
    for (JobArray& array : arrays) array.cancel();
    throw;
  }
}

}  // namespace reelmath::batch
