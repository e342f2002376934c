#include "play/emulator.hpp"

#include <algorithm>
#include <bit>

#include "support/text.hpp"

namespace reelmath::testing {

void Emulator::feed(std::string_view bytes) {
  pending_ += bytes;
  std::string_view rest = pending_;
  for (std::size_t used = 1; used > 0 && !rest.empty(); rest.remove_prefix(used)) used = consume(rest);
  pending_ = std::string(rest);
}

std::optional<std::pair<int, int>> Emulator::find(std::string_view text) const {
  std::u32string wanted;
  while (!text.empty()) wanted += take_character(text);
  for (int y = 0; y < std::ssize(lines_); ++y) {
    if (const std::size_t x = lines_[y].find(wanted); x != std::u32string::npos)
      return std::pair(static_cast<int>(x), y);
  }
  return std::nullopt;
}

std::size_t Emulator::consume(std::string_view text) {
  if (text.starts_with("\x1b[")) {
    const std::size_t end = text.find_first_not_of("0123456789;?!", 2);
    if (end == std::string_view::npos) return 0;
    obey(text[end], text.substr(2, end - 2));
    return end + 1;
  }
  std::size_t length = std::max(1, std::countl_one(static_cast<unsigned char>(text[0])));
  if (text[0] == '\x1b') length = text.starts_with("\x1b(") ? 3 : 2;
  if (text.size() < length) return 0;
  if (static_cast<unsigned char>(text[0]) >= ' ') print(take_character(text));
  return length;
}

void Emulator::obey(char command, std::string_view parameters) {
  if (command == 'J') std::ranges::fill(lines_, std::u32string(lines_[0].size(), U' '));
  if (command != 'H') return;
  std::vector<std::string> parts = split(parameters, ';');
  parts.resize(2);
  y_ = parse_count(parts[0]).value_or(1) - 1;
  x_ = parse_count(parts[1]).value_or(1) - 1;
}

void Emulator::print(char32_t character) {
  if (y_ < lines_.size() && x_ < lines_[y_].size()) lines_[y_][x_++] = character;
}

}  // namespace reelmath::testing
