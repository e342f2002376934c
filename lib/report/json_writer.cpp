#include "report/json_writer.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "support/text.hpp"

namespace reelmath::report {

void JsonWriter::separate() {
  if (std::exchange(after_key_, false)) return;
  const bool own_line = depth_ <= levels_on_lines_;
  if (!std::exchange(first_, false)) text_ += own_line ? "," : ", ";
  if (own_line) text_.append("\n").append(2 * depth_, ' ');
}

void JsonWriter::literal(std::string_view text) {
  separate();
  text_ += text;
}

void JsonWriter::open(char bracket) {
  literal({&bracket, 1});
  ++depth_;
  first_ = true;
}

void JsonWriter::close(char bracket) {
  if (depth_-- <= levels_on_lines_ && !first_) text_.append("\n").append(2 * depth_, ' ');
  text_ += bracket;
  first_ = false;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_ += ": ";
  after_key_ = true;
  return *this;
}

void JsonWriter::value(std::string_view text) {
  literal("\"");
  while (!text.empty()) {
    const std::string_view before = text;
    const char32_t c = take_character(text);
    if (c == '"' || c == '\\') text_ += '\\';
    if (c < 0x20 || (c >= 0x7f && c < 0xa0) || c == 0xfffd) {
      text_ += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(c));
    } else {
      text_ += before.substr(0, before.size() - text.size());
    }
  }
  text_ += '"';
}

void JsonWriter::value(double number) {
  if (!std::isfinite(number)) return value(std::nullopt);
  if (number == std::trunc(number) && std::abs(number) < 1e18) return value(static_cast<std::int64_t>(number));
  std::array<char, 32> digits{};
  literal({digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr});
}

void JsonWriter::figure(std::string_view name, const Figure& content, bool simulated) {
  field(name, content.value);
  if (simulated) field(std::string(name) + "_std_error", content.std_error);
}

std::string JsonWriter::finish() {
  close('}');
  text_ += '\n';
  return std::move(text_);
}

}  // namespace reelmath::report
