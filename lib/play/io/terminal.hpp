#pragma once

#include <memory>

#include "play/draw/canvas.hpp"

namespace reelmath::play {

/// The whole terminal, by ncurses, for as long as this lives. Ctrl-Z gives it back for a while.
class Terminal {
 public:
  /// Throws InputError for a terminal that does not move its cursor by ANSI escapes.
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  Look look() const;
  Point size() const;
  /// Puts the frame on the screen, and gives the bytes that did so.
  std::string show(Canvas frame);
  void ring_bell();

  /// Waits for input, a resize or the timeout, if there is one, and gives the keys. A click is its button's key.
  /// Throws Interrupted for a signal that ends the program, and when the terminal is gone.
  std::vector<int> wait_for_keys(std::optional<double> seconds);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace reelmath::play
