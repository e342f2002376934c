#pragma once

#include <string>
#include <string_view>

namespace reelmath {

struct DecodedText {
  std::string text;           // UTF-8, with "\n" for every line end and no byte order mark
  std::string_view encoding;  // what the bytes were taken for
};

/// Decodes UTF-8, UTF-16 or UTF-32, with or without a byte order mark, and takes anything else for Windows-1252.
/// Throws InputError for bytes that are not text.
DecodedText decode_text(std::string_view bytes, std::string_view file_name);

bool is_utf8(std::string_view bytes);

}  // namespace reelmath
