#include "console/job.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "console/console.hpp"
#include "console/exit.hpp"
#include "formats/json/writer.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace reelmath::cli {
namespace {

constexpr double kSecondsBetweenBars = 0.2;
/// Where stderr is a log, progress is a plain line now and then.
constexpr double kSecondsBetweenLines = 15;
constexpr double kSecondsBetweenJsonLines = 0.5;

// A signal handler can reach nothing but globals.
std::atomic<bool> job_is_running;
std::atomic<bool> stop_signalled;

void on_stop_signal(int /*signal*/) {
  if (!job_is_running) _exit(static_cast<int>(Exit::kInterrupted));
  stop_signalled = true;
}

}  // namespace

std::string rough_duration(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::max(seconds, 1.0));
  if (seconds < 100 * 60) return fmt::format("{:.0f} min", seconds / 60);
  if (seconds < 48 * 3600) return fmt::format("{:.1f} h", seconds / 3600);
  return with_separators(fmt::format("{:.0f} days", seconds / 86400));
}

void handle_signals() {
  std::signal(SIGINT, on_stop_signal);
  std::signal(SIGTERM, on_stop_signal);
  if (std::signal(SIGHUP, on_stop_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // as under nohup
  std::signal(SIGXFSZ, SIG_IGN);  // so that a file past the size limit is a failed write like any other
}

Job::Job(std::optional<int> threads, bool in_json) : on_terminal_(is_live_terminal(STDERR_FILENO)), in_json_(in_json) {
  control_.threads = threads.value_or(available_cores());
  control_.stop = &stop_signalled;
  control_.on_progress = [this](const Progress& progress) { show_progress(progress); };
  control_.on_note = [this](std::string_view note) {
    if (!notes_.emplace(note).second) return;
    clear_progress();
    if (!in_json_) return print_note(note);
    JsonWriter json(JsonStyle{});
    json.field("note", note);
    print_to_stderr(json.finish());
  };
  job_is_running = true;
}

Job::~Job() {
  clear_progress();
  job_is_running = false;
}

double Job::seconds_since(Clock::time_point time) { return std::chrono::duration<double>(Clock::now() - time).count(); }

void Job::clear_progress() {
  if (std::exchange(bar_visible_, false)) std::fputs("\r\x1b[K", stderr);
}

void Job::conclude(std::string_view sentence, const Progress& progress) {
  if (in_json_) return print_json(progress);
  clear_progress();
  print_to_stderr(fmt::format("{}\n", sentence));
}

void Job::print_json(const Progress& progress) const {
  JsonWriter json(JsonStyle{});
  json.field("stage", progress.stage);
  json.field("done", progress.done);
  json.field("total", progress.total);
  json.key("seconds").literal(fmt::format("{:.3f}", seconds()));
  print_to_stderr(json.finish());
}

void Job::show_progress(const Progress& progress) {
  if (in_json_) {
    if (seconds_since(last_shown_) < kSecondsBetweenJsonLines) return;
    last_shown_ = Clock::now();
    return print_json(progress);
  }
  const double share = progress.total > 0 ? std::clamp(progress.done / progress.total, 0.0, 1.0) : 0;
  if (progress.stage != stage_ || progress.is_open_ended || share < last_share_ / 2) {
    stage_ = progress.stage;
    stage_start_ = Clock::now();
    stage_first_share_ = share;
  }
  last_share_ = share;
  if (seconds_since(last_shown_) < (on_terminal_ ? kSecondsBetweenBars : kSecondsBetweenLines)) return;
  last_shown_ = Clock::now();

  std::string status = fmt::format("{:3}%", static_cast<int>(100 * share));
  if (share > stage_first_share_) {
    const double left = seconds_since(stage_start_) * (1 - share) / (share - stage_first_share_);
    status += ", " + rough_duration(left) + " left";
  }
  const std::string stage = printable(progress.detail.empty() ? stage_ : stage_ + " " + std::string(progress.detail));
  if (progress.is_open_ended) status = rough_duration(seconds()) + " so far";
  if (!on_terminal_) return print_to_stderr(fmt::format("{}: {}\n", stage, trimmed(status)));
  const int width = std::clamp(terminal_width(STDERR_FILENO).value_or(80) - display_width(stage) - 28, 0, 40);
  const int filled = static_cast<int>(share * width);
  const std::string bar = progress.is_open_ended ? "·" : repeated("█", filled) + repeated("░", width - filled);
  std::fputs(fmt::format("\r{} {} {}\x1b[K", stage, bar, status).c_str(), stderr);
  bar_visible_ = true;
}

}  // namespace reelmath::cli
