#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <vector>

#include "stats/result.hpp"

namespace reelmath::report {

/// Writes one JSON object in the order given, straight to text. The outer levels get a line for each member.
class JsonWriter {
 public:
  explicit JsonWriter(int levels_on_lines = 2) : levels_on_lines_(levels_on_lines) { open('{'); }

  JsonWriter& key(std::string_view name);
  void value(std::string_view text);
  void value(const std::string& text) { value(std::string_view(text)); }
  void value(const char* text) { value(std::string_view(text)); }
  void value(std::nullopt_t /*none*/) { literal("null"); }
  void value(bool truth) { literal(truth ? "true" : "false"); }
  void value(std::integral auto number) { literal(std::to_string(number)); }
  void value(double number);
  void value(Fraction number) { number.is_whole() ? value(number.numerator()) : value(number.to_double()); }
  template <typename T>
  void value(const std::optional<T>& maybe) {
    maybe ? value(*maybe) : value(std::nullopt);
  }

  void field(std::string_view name, const auto& content) { key(name).value(content); }
  /// Writes the figure, and for a simulated one also NAME_std_error.
  void figure(std::string_view name, const Figure& content, bool simulated);

  void object(const auto& write_fields) {
    open('{');
    write_fields();
    close('}');
  }
  /// An array, with each item written by `write_item`.
  void array(const auto& items, const auto& write_item) {
    open('[');
    for (const auto& item : items) write_item(item);
    close(']');
  }
  /// An array of plain values.
  void array(const auto& items) {
    array(items, [this](const auto& item) { this->value(item); });
  }
  /// An array of objects, with the fields of each written by `write_fields`.
  void objects(const auto& items, const auto& write_fields) {
    array(items, [&](const auto& item) { this->object([&] { write_fields(item); }); });
  }

  /// Closes the object and gives its text, with a final line break.
  std::string finish();

 private:
  void separate();
  void literal(std::string_view text);
  void open(char bracket);
  void close(char bracket);

  std::string text_;
  int levels_on_lines_;
  int depth_ = 0;
  bool first_ = true;
  bool after_key_ = true;
};

}  // namespace reelmath::report
