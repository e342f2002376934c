#pragma once

#include "play/screens/screen.hpp"

namespace reelmath::play {

/// The screens that are open. The top one gets the keys and the time; Q closes them all.
class ScreenStack {
 public:
  explicit ScreenStack(std::unique_ptr<Screen> first) { screens_.push_back(std::move(first)); }

  bool is_open() const { return !screens_.empty(); }
  void press(int key);
  void advance(double seconds);
  /// In a window that is too small, a message takes the screens' place and they stand still.
  void draw(Canvas& canvas);
  std::optional<double> frame_interval() const;

 private:
  void follow(Transition transition);

  std::vector<std::unique_ptr<Screen>> screens_;
  bool fits_ = true;
};

}  // namespace reelmath::play
