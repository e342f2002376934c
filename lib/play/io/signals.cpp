#include "play/io/signals.hpp"

#include <poll.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "support/errors.hpp"

namespace reelmath::play {

HeldSignals::HeldSignals() {
  sigemptyset(&while_waiting_);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) sigaddset(&while_waiting_, signal);
  endings_ = signalfd(-1, &while_waiting_, SFD_CLOEXEC | SFD_NONBLOCK);
  if (endings_ < 0) throw std::system_error(errno, std::generic_category(), "cannot watch for signals");
  sigset_t held = while_waiting_;
  for (const int signal : {SIGWINCH, SIGTSTP}) sigaddset(&held, signal);
  pthread_sigmask(SIG_BLOCK, &held, &original_);
}

HeldSignals::~HeldSignals() {
  close(endings_);
  pthread_sigmask(SIG_SETMASK, &original_, nullptr);
}

bool HeldSignals::wait_for_input(int descriptor, std::optional<double> seconds) const {
  const auto nanoseconds = static_cast<long>(1e9 * std::max(seconds.value_or(0), 0.0));
  const timespec timeout{nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000};
  std::array<pollfd, 2> watched{{{descriptor, POLLIN, 0}, {endings_, POLLIN, 0}}};
  if (ppoll(watched.data(), watched.size(), seconds ? &timeout : nullptr, &while_waiting_) < 0) return false;
  signalfd_siginfo ending{};
  if (watched[1].revents != 0 && read(endings_, &ending, sizeof ending) > 0) throw Interrupted();
  if ((watched[0].revents & (POLLHUP | POLLERR | POLLNVAL)) != 0) throw Interrupted();
  return true;
}

}  // namespace reelmath::play
