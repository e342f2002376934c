#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace reelmath::testing {

/// The text of an xterm's screen, from the escapes that place the cursor and clear it. Every character is one column
/// wide.
class Emulator {
 public:
  Emulator(int width, int height) : lines_(height, std::u32string(width, U' ')) {}

  void feed(std::string_view bytes);
  /// The column and line of the text.
  std::optional<std::pair<int, int>> find(std::string_view text) const;

 private:
  /// Acts on the front of the text, and gives the bytes used: 0 where they are not all there yet.
  std::size_t consume(std::string_view text);
  void obey(char command, std::string_view parameters);
  void print(char32_t character);

  std::vector<std::u32string> lines_;
  std::string pending_;
  std::size_t x_ = 0;
  std::size_t y_ = 0;
};

}  // namespace reelmath::testing
