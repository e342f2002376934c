#pragma once

#include <csignal>
#include <optional>

namespace reelmath::play {

/// Holds back the signals that end, stop or resize the program, so that they arrive only between frames.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals();

  /// Sleeps until the descriptor has input, a signal comes or the time is up. Handlers for a stop or a resize run here.
  /// Throws Interrupted for a signal that ends the program, and for a descriptor that was hung up.
  /// False where a handler ran.
  bool wait_for_input(int descriptor, std::optional<double> seconds) const;

 private:
  sigset_t original_{};
  sigset_t while_waiting_{};
  int endings_ = -1;
};

}  // namespace reelmath::play
