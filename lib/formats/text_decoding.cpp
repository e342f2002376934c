#include "formats/text_decoding.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "support/errors.hpp"

namespace reelmath {
namespace {

using namespace std::string_view_literals;

struct Encoding {
  const char* name;
  std::string_view mark;
};

// The mark of UTF-32LE starts with that of UTF-16LE, so it comes first.
constexpr std::array kMarkedEncodings{Encoding{"UTF-32LE", "\xFF\xFE\0\0"sv}, Encoding{"UTF-32BE", "\0\0\xFE\xFF"sv},
                                      Encoding{"UTF-16LE", "\xFF\xFE"sv}, Encoding{"UTF-16BE", "\xFE\xFF"sv},
                                      Encoding{"UTF-8", "\xEF\xBB\xBF"sv}};

bool is_ascii(std::string_view bytes) {
  return std::all_of(bytes.begin(), bytes.end(), [](unsigned char byte) { return byte < 0x80; });
}

std::optional<std::string> to_utf8(std::string_view bytes, const char* encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
  const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, iconv_close);
  std::string text;
  std::array<char, 4096> chunk{};
  char* in = const_cast<char*>(bytes.data());
  for (std::size_t in_left = bytes.size(); in_left > 0;) {
    char* out = chunk.data();
    std::size_t out_left = chunk.size();
    iconv(converter.get(), &in, &in_left, &out, &out_left);
    if (out == chunk.data()) return std::nullopt;
    text.append(chunk.data(), out);
  }
  return text;
}

Encoding detect_encoding(std::string_view bytes) {
  for (const Encoding& encoding : kMarkedEncodings) {
    if (bytes.starts_with(encoding.mark)) return encoding;
  }
  // Unmarked UTF-16 shows in the zero half of each separator, digit and Latin letter.
  const std::size_t sample = std::min<std::size_t>(bytes.size(), 1024);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < sample; ++i) zeros[i % 2] += bytes[i] == '\0' ? 1 : 0;
  if (zeros[1] > sample / 8 + zeros[0] * 4) return {"UTF-16LE"};
  if (zeros[0] > sample / 8 + zeros[1] * 4) return {"UTF-16BE"};
  return {is_utf8(bytes) ? "UTF-8" : "Windows-1252"};
}

void unify_line_ends(std::string& text) {
  std::size_t kept = 0;
  bool after_return = false;
  for (const char c : text) {
    if (c != '\n' || !after_return) text[kept++] = c == '\r' ? '\n' : c;
    after_return = c == '\r';
  }
  text.resize(kept);
}

}  // namespace

bool is_utf8(std::string_view bytes) { return is_ascii(bytes) || to_utf8(bytes, "UTF-8"); }

DecodedText decode_text(std::string_view bytes, std::string_view file_name) {
  const Encoding encoding = detect_encoding(bytes);
  bytes.remove_prefix(encoding.mark.size());
  const bool plain = encoding.name == "UTF-8"sv && is_ascii(bytes);
  std::optional<std::string> text = plain ? std::string(bytes) : to_utf8(bytes, encoding.name);
  if (!text && !encoding.mark.empty()) {
    throw InputError(fmt::format("{}:1:1: error: the file starts as {} text, but is cut short or damaged", file_name,
                                 encoding.name));
  }
  if (!text || text->find('\0') != std::string::npos) {
    throw InputError(
        fmt::format("{}:1:1: error: expected text (UTF-8, UTF-16 or Windows-1252), found binary data", file_name));
  }
  unify_line_ends(*text);
  return {std::move(*text), encoding.name};
}

}  // namespace reelmath
