#include "formats/table/number_format.hpp"

#include <algorithm>
#include <string>

#include "support/text.hpp"

namespace reelmath {
namespace {

/// The part of a code for positive numbers, without literal text, colours and conditions.
std::string placeholders_of(std::string_view code) {
  std::string kept;
  for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
    if (code[at] == '"' || code[at] == '[') {
      at = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
    } else if (code[at] == '\\' || code[at] == '_' || code[at] == '*') {
      ++at;
    } else {
      kept += code[at];
    }
  }
  return lower_case(kept);
}

}  // namespace

NumberFormat NumberFormat::from_code(std::string_view code) {
  constexpr std::ptrdiff_t kMostDecimals = 30;
  const std::string shape = placeholders_of(code);
  const auto has = [&](std::string_view any_of) { return shape.find_first_of(any_of) != std::string::npos; };
  NumberFormat format{.date = has("dmyh") && !has("#") && shape != "standard", .percent = has("%")};
  if (has("0#") && !has("e/")) {
    const std::string decimals = shape.substr(std::min(shape.find('.'), shape.size()));
    const auto places = std::count_if(decimals.begin(), decimals.end(), [](char c) { return c == '0' || c == '#'; });
    format.decimals = static_cast<std::int8_t>(std::min(places, kMostDecimals));
  }
  return format;
}

// ECMA-376 part 1, 18.8.30.
NumberFormat NumberFormat::built_in(int id) {
  if (id == 1 || id == 3 || id == 37 || id == 38) return {.decimals = 0};
  if (id == 2 || id == 4 || id == 39 || id == 40) return {.decimals = 2};
  if (id == 9) return {.percent = true, .decimals = 0};
  if (id == 10) return {.percent = true, .decimals = 2};
  return {.date = (id >= 14 && id <= 22) || (id >= 45 && id <= 47)};
}

}  // namespace reelmath
