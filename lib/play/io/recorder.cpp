#include "play/io/recorder.hpp"

#include <fmt/core.h>

#include "formats/json/writer.hpp"

namespace reelmath::play {

void Recorder::add(double seconds, Point size, std::string_view output) {
  if (!size_) {
    file_.write(fmt::format("{{\"version\": 2, \"width\": {}, \"height\": {}}}\n", size.x, size.y));
    add_event(seconds, 'o', "\x1b[?25l");
  } else if (size_ != size) {
    add_event(seconds, 'r', fmt::format("{}x{}", size.x, size.y));
  }
  size_ = size;
  if (!output.empty()) add_event(seconds, 'o', output);
}

void Recorder::add_event(double seconds, char kind, std::string_view data) {
  file_.write(fmt::format("[{:.4f}, \"{}\", {}]\n", seconds, kind, json_string(data)));
}

}  // namespace reelmath::play
