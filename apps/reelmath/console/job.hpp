#pragma once

#include <chrono>
#include <optional>
#include <set>
#include <string>

#include "support/run_control.hpp"

namespace reelmath::cli {

/// Makes SIGINT, SIGTERM and SIGHUP stop the running Job, or end the program with status 130 where there is none.
void handle_signals();

/// "40 s", "3 min".
std::string rough_duration(double seconds);

/// A command's long work: its threads, its stop signal, and its notes and progress bar on stderr.
class Job {
 public:
  /// With `in_json`, notes and progress are JSON lines.
  explicit Job(std::optional<int> threads, bool in_json = false);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  const RunControl& control() const { return control_; }
  double seconds() const { return seconds_since(start_); }
  /// Takes the progress bar off the screen, before other output.
  void clear_progress();
  /// Says on stderr how the work went: in a line for people, or as a last line of progress for programs.
  void conclude(std::string_view sentence, const Progress& progress);

 private:
  using Clock = std::chrono::steady_clock;
  static double seconds_since(Clock::time_point time);
  void show_progress(const Progress& progress);
  void print_json(const Progress& progress) const;

  RunControl control_;
  std::set<std::string, std::less<>> notes_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_shown_ = start_;
  std::string stage_;
  Clock::time_point stage_start_ = start_;
  double stage_first_share_ = 0;
  double last_share_ = 0;
  bool on_terminal_;
  bool in_json_;
  bool bar_visible_ = false;
};

}  // namespace reelmath::cli
