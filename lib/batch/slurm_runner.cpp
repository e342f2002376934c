#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <numeric>
#include <thread>

#include "batch/merge.hpp"
#include "batch/process.hpp"
#include "batch/runner.hpp"
#include "exact/analyze.hpp"
#include "formats/shipped_machines.hpp"
#include "report/result_json.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace reelmath::batch {
namespace {

constexpr std::size_t kMostArraysAtOnce = 32;
constexpr std::chrono::milliseconds kSlurmPoll{250};

std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

std::string shell_words(std::vector<std::string> words) {
  for (std::string& word : words) word = shell_word(word);
  return joined(words, " ");
}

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
                     shell_word(place.folder.path_of(task, fmt::format(".{}-shards", options.shards))),
                     shell_words(command), options.shards);
}

std::vector<std::string> sbatch_command(const std::string& shards, const SlurmOptions& options) {
  std::vector<std::string> command{"sbatch", "--job-name=reelmath", "--output=/dev/null"};
  command.insert(command.end(), options.sbatch.begin(), options.sbatch.end());
  command.insert(command.end(), {"--parsable", "--wait", "--array=" + shards});
  return command;
}

/// One task on the cluster. A shard counts as done when its part is there, whatever Slurm says of it.
class JobArray {
 public:
  JobArray(Outcome& outcome, const Workplace& place, const SlurmOptions& options)
      : outcome_(outcome),
        place_(place),
        options_(options),
        folder_(place.folder.path_of(outcome.task, fmt::format(".{}-shards", options.shards))),
        missing_(options.shards) {
    std::iota(missing_.begin(), missing_.end(), 0);
  }

  /// Does what is due, and tells whether the task has ended.
  bool advance() {
    try {
      if (!sbatch_) prepare();
      const bool idle = !sbatch_ || sbatch_->wait(0);
      collect();
      if (idle && missing_.empty()) finish();
      if (idle && !missing_.empty()) submit();
    } catch (const InputError& error) {
      cancel();
      outcome_.fail(error.what());
    }
    return outcome_.status != Outcome::Status::kPending;
  }

  void cancel() {
    if (!sbatch_ || job_id().empty()) return;
    try {
      Process({"scancel", job_id()}).finish();
    } catch (const InputError& error) {
      place_.control.note(fmt::format("Slurm job {} may still run: {}", job_id(), error.what()));
    }
  }

  double share() const { return 1 - static_cast<double>(missing_.size()) / static_cast<double>(options_.shards); }

 private:
  std::string file(std::uint64_t shard, std::string_view extension) const {
    return folder_ / fmt::format("{}.{}", shard, extension);
  }
  std::string job_id() const { return sbatch_->out.substr(0, sbatch_->out.find_first_not_of("0123456789")); }

  /// The shards read a copy of the machine, so that an edit during the night cannot reach them.
  void prepare() {
    const Task& task = outcome_.task;
    const std::string bytes = read_machine_file(task.machine);
    const Game game(read_machine(bytes, task.machine, task.variant), task.settings);
    if (game.machine().sha256 != task.sha256) throw InputError(task.machine + " was changed while the batch ran");
    require_finite_rounds(game);
    make_folder(folder_);
    write_file(folder_ / "machine.json", bytes);
    write_file(folder_ / "shard.sh", shard_script(task, place_, options_));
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

  void submit() {
    if (sbatch_ && job_id().empty()) throw InputError("sbatch refused the job: " + std::string(trimmed(sbatch_->err)));
    if (submissions_ > options_.retries) {
      throw InputError(fmt::format("shards {} did not finish in {}; see {}", as_ranges(missing_),
                                   counted(submissions_, "submission"), file(missing_.front(), "log")));
    }
    if (submissions_++ > 0) {
      place_.control.note(
          fmt::format("{}: resubmitting shards {} (try {})", outcome_.task.name, as_ranges(missing_), submissions_));
    }
    std::vector<std::string> command = sbatch_command(as_ranges(missing_), options_);
    command.push_back(folder_ / "shard.sh");
    sbatch_.emplace(std::move(command));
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
  std::optional<Process> sbatch_;
  std::uint64_t submissions_ = 0;
};

}  // namespace

void require_shardable(const std::vector<Outcome>& outcomes) {
  for (const Outcome& outcome : outcomes) {
    if (outcome.task.command != "simulate") throw InputError("--slurm runs only simulations; add --command simulate");
    if (outcome.task.seeks_precision) throw InputError("--slurm needs a number of rounds, not a precision");
  }
}

std::string slurm_preview(const Task& task, const Workplace& place, const SlurmOptions& options) {
  const std::string submission = shell_words(sbatch_command(fmt::format("0-{}", options.shards - 1), options));
  return shard_script(task, place, options) + "# Submitted with: " + printable(submission) + "\n";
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
