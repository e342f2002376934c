#pragma once

#include <string_view>

#include "formats/json/diagnostics.hpp"
#include "formats/json/json.hpp"

namespace reelmath {

constexpr int kJsonDepth = 32;
constexpr std::size_t kJsonValues = 20'000'000;

/// Parses UTF-8 JSON in which comments and trailing commas are allowed. A repeated key is added to `errors`;
/// bad syntax and text past a limit throw a Fault.
Json parse_json(std::string_view text, Diagnostics& errors);

/// Parses JSON that is no file of its own, such as a cell of a sheet. Throws InputError.
Json parse_json(std::string_view text, std::string_view source_name);

bool has_json_comments(std::string_view text);

}  // namespace reelmath
