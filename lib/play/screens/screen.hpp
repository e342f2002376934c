#pragma once

#include <memory>

#include "play/draw/statistics.hpp"
#include "play/io/keys.hpp"
#include "play/io/speaker.hpp"

namespace reelmath::play {

class Screen;

/// What a screen asks of the stack of screens.
struct Transition {
  bool closes = false;
  std::unique_ptr<Screen> opens;
  std::optional<int> key_for_next;  // pressed on the screen that is then on top
};

/// What outlasts any one screen.
struct Shared {
  FrameRate frames;
  bool sound = false;
  std::vector<Cue> cues;             // waiting to be played
  std::shared_ptr<Session> session;  // the latest
};

constexpr double kFrameSeconds = 1.0 / 60;

class Screen {
 public:
  Screen() = default;
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  virtual ~Screen() = default;

  virtual void draw(Canvas& canvas) const = 0;
  virtual Transition press(int key) = 0;
  /// Time passes only for the screen on top.
  virtual Transition advance(double /*seconds*/) { return {}; }
  /// How soon it must be drawn again. None for a screen that only a key changes.
  virtual std::optional<double> frame_interval() const { return std::nullopt; }
  /// Whether the screen below shows around it.
  virtual bool is_overlay() const { return false; }
  virtual Point least_size() const { return {76, 20}; }
};

}  // namespace reelmath::play
