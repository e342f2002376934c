#pragma once

#include "batch/round_filter.hpp"
#include "simulate/replay.hpp"
#include "simulate/simulate.hpp"
#include "simulate/simulator.hpp"
#include "support/files.hpp"
#include "verify/views/spin_log.hpp"

namespace reelmath::batch {

struct LogOptions {
  enum class Format { kCsv, kJsonLines };

  std::string path;
  Format format = Format::kCsv;
  bool has_every_spin = false;  // in the form that `verify` reads
  RoundFilter::Conditions wanted;
};

/// Writes a run's rounds in order, one to a line.
class RoundLog {
 public:
  /// Throws InputError for a rule or mode that the game lacks.
  RoundLog(const Game& game, SimulationOptions run, LogOptions options, const RunControl& control);

  /// Pauses at which the log catches up with the run. They are close together, which keeps memory small. A log that
  /// cannot catch up soon after a request to stop ends at an earlier block, with a note.
  Pauses pauses();
  /// The first round that the log has not reached.
  std::uint64_t end() const { return logged_end_; }
  void commit() { file_.commit(); }

 private:
  void catch_up(const Stretch& stretch);
  std::string block_lines(int worker, std::uint64_t first, std::uint64_t end);
  std::string line_of(const Round& round, std::uint64_t index) const;

  Game game_;
  SimulationOptions run_;
  LogOptions options_;
  const RunControl& control_;
  RoundFilter filter_;
  Simulator simulator_;
  report::SpinLog spin_log_;
  OutputFile file_;
  std::uint64_t logged_end_ = 0;
};

}  // namespace reelmath::batch
