#pragma once

#include <filesystem>

#include "batch/plan.hpp"
#include "document/document.hpp"

namespace reelmath::batch {

/// A task, and the figures of its result that a summary shows.
struct Outcome {
  enum class Status { kPending, kOk, kNotMet, kUndecided, kError };

  Task task;
  Status status = Status::kPending;
  std::optional<std::string> method;
  std::optional<Figure> rtp;
  std::optional<Figure> hit_frequency;
  std::optional<Figure> std_dev;

  bool has_result() const { return status != Status::kPending && status != Status::kError; }
  void fail(std::string cause) {
    status = Status::kError;
    task.error = std::move(cause);
  }
};

/// The folder that holds a batch's results, one file for each task.
class ResultFolder {
 public:
  explicit ResultFolder(const std::string& path) : path_(std::filesystem::absolute(path)) {}

  std::string path_of(const Task& task, std::string_view extension) const;
  /// Pending, unless the task has an error or a sound result.
  Outcome look_up(const Task& task) const;
  Outcome store(const Task& task, std::string_view result) const;
  /// Writes summary.csv and summary.json, and the page of a sweep.
  void write_summaries(const std::vector<Outcome>& outcomes) const;

 private:
  std::filesystem::path path_;
};

std::string summary_json(const std::vector<Outcome>& outcomes);
Document summary_document(const std::vector<Outcome>& outcomes);

}  // namespace reelmath::batch
