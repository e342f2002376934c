#pragma once

#include <atomic>
#include <chrono>
#include <optional>

namespace reelmath {

/// Lets one thread give up a piece of work that is usually over in a moment, but can be very long. After a request to
/// stop, the piece gets a quarter of a second to end in good order, so that an ordinary run loses nothing.
class StopCheck {
 public:
  StopCheck() = default;
  explicit StopCheck(const std::atomic<bool>* stop) : stop_(stop) {}

  /// Throws Interrupted once that time is up. Until a request comes it costs one load.
  void operator()() {
    if (stop_ != nullptr && stop_->load(std::memory_order_relaxed)) [[unlikely]]
      throw_if_overdue();
  }

  const std::atomic<bool>* request() const { return stop_; }

 private:
  void throw_if_overdue();

  const std::atomic<bool>* stop_ = nullptr;
  std::optional<std::chrono::steady_clock::time_point> deadline_;
};

}  // namespace reelmath
