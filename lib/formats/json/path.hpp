#pragma once

#include <optional>
#include <span>

#include "formats/json/json.hpp"

namespace reelmath {

/// The way to a value, as in `reel_sets[0].reels` or `modes["a.b"]`. Each step is a key or an index.
using JsonPath = std::vector<std::variant<std::string, std::size_t>>;

/// None if it is malformed.
std::optional<JsonPath> parse_path(std::string_view text);
std::string path_text(const JsonPath& path);
/// The text of a path with one more key.
std::string path_to(const std::string& parent, const std::string& key);

/// Null where there is no such value.
const Json* find_at(const Json& root, const JsonPath& path);
Json* find_at(Json& root, const JsonPath& path);
/// For a path that leads to no value: the step at which it fails, and what is there instead.
std::string why_missing(const Json& root, const JsonPath& path);

/// The least JSON Merge Patch that makes the one object of the other.
Json patch_between(const Json& from, const Json& to);

}  // namespace reelmath
