#pragma once

#include <string>
#include <string_view>

#include "formats/json/json.hpp"

namespace reelmath {

/// UTF-8 text as a JSON string.
std::string json_string(std::string_view text);

/// A value on one line, with a space after each comma and colon.
std::string one_line_json(const Json& json);

/// A machine file for people to edit: keys in the format's order, and one symbol, strip, line or rule to a line.
std::string tidy_machine_text(Json machine);

}  // namespace reelmath
