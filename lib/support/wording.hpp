#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "support/text.hpp"

/// Pieces of messages about what a user typed.
namespace reelmath {

/// `"a", "b" or "c"`, with the end of a long list left out.
std::string list_of(std::span<const std::string_view> names, std::string_view last_joint = "or");

/// The known name that `word` is most likely a slip for.
std::optional<std::string> near_name(std::string_view word, std::span<const std::string_view> known);

/// `unknown symbol "BRA"; did you mean "BAR"?`, or the list of known names where none is near.
std::string unknown_name(std::string_view noun, std::string_view word, std::span<const std::string_view> known);
std::string unknown_name(std::string_view noun, std::string_view word, std::span<const std::string> known);

}  // namespace reelmath
