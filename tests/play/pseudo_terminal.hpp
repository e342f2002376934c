#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>

#include "play/emulator.hpp"

namespace reelmath::testing {

/// `reelmath play` on a terminal of 80 by 24. Each wait is for a state of the screen, and never for a time.
class PseudoTerminal {
 public:
  /// `environment` has entries such as "NO_COLOR=1", which go before those of a UTF-8 xterm.
  explicit PseudoTerminal(std::vector<std::string> arguments, std::vector<std::string> environment = {});
  PseudoTerminal(const PseudoTerminal&) = delete;
  PseudoTerminal& operator=(const PseudoTerminal&) = delete;
  ~PseudoTerminal();

  void type(std::string_view keys) const;
  /// Waits for the text, and clicks on it.
  void click(std::string_view text);
  void resize(int width, int height);
  void send(int signal) const;

  /// Reads on until the condition holds. False if the program ends or hangs first.
  bool wait_until(const std::function<bool()>& condition);
  bool shows(std::string_view text);
  /// The exit status.
  int wait_for_exit();

  /// All that the program has written.
  const std::string& output() const { return output_; }
  /// Whether echo, whole lines, the cursor, the mouse and the main screen are as they were.
  bool is_given_back() const;

 private:
  int master_ = -1;
  pid_t child_ = 0;
  std::string output_;
  Emulator screen_{80, 24};
};

}  // namespace reelmath::testing
