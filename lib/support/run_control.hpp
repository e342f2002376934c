#pragma once

#include <atomic>
#include <functional>
#include <string_view>

namespace reelmath {

/// How far a long job has come. `done` and `total` are in the job's own unit, such as rounds or boards.
struct Progress {
  std::string_view stage;
  double done = 0;
  double total = 0;
  /// A search may end at any time. Its `total` is only where it would give up, which tells nothing of the time left.
  bool is_open_ended = false;
  std::string_view detail;  // how it stands, in words
};

/// How a long job runs and reports. Nothing here changes a finished job's figures.
struct RunControl {
  int threads = 1;
  /// Once this is set, from any thread or a signal handler, the job ends soon.
  const std::atomic<bool>* stop = nullptr;
  /// Called often, on the thread that started the job.
  std::function<void(const Progress&)> on_progress;
  /// Told, in a sentence, of choices that the user should know of, such as a mode that left the fast path.
  std::function<void(std::string_view)> on_note;

  bool stop_requested() const { return stop != nullptr && stop->load(std::memory_order_relaxed); }
  void report(const Progress& progress) const {
    if (on_progress) on_progress(progress);
  }
  void note(std::string_view text) const {
    if (on_note) on_note(text);
  }
};

}  // namespace reelmath
