#pragma once

#include "play/draw/canvas.hpp"
#include "support/files.hpp"

namespace reelmath::play {

/// Writes frames as an asciicast, version 2. Throws WriteError.
class Recorder {
 public:
  explicit Recorder(const std::string& path) : file_(path) {}

  /// Adds what was sent to a terminal of that size.
  void add(double seconds, Point size, std::string_view output);
  void finish() { file_.commit(); }

 private:
  void add_event(double seconds, char kind, std::string_view data);

  OutputFile file_;
  std::optional<Point> size_;
};

}  // namespace reelmath::play
