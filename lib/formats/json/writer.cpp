#include "formats/json/writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/machine/keys.hpp"

namespace reelmath {
namespace {

bool is_list(const Json& json) { return json.is_array() || json.is_object(); }

/// Writes a list, with `open`, `between` and `close` as the white space before, between and after its entries.
template <typename Write>
void append_list(const Json& json, const std::string& open, const std::string& between, const std::string& close,
                 std::string& text, const Write& write) {
  const std::size_t size = json.is_array() ? json.items().size() : json.members().size();
  text += json.is_array() ? '[' : '{';
  for (std::size_t i = 0; i < size; ++i) {
    text += i == 0 ? open : between;
    if (json.is_object()) text += json_string(json.members()[i].key) + ": ";
    json.is_array() ? write(json.items()[i], "") : write(json.members()[i].value, json.members()[i].key);
  }
  if (size > 0) text += close;
  text += json.is_array() ? ']' : '}';
}

void append_on_one_line(const Json& json, std::string& text) {
  if (!is_list(json)) {
    text += json.is_string() ? json_string(json.text()) : json.text();
    return;
  }
  append_list(json, "", ", ", "", text, [&](const Json& entry, std::string_view) { append_on_one_line(entry, text); });
}

bool has_a_line_for_each_entry(const Json& json, std::string_view key) {
  constexpr auto kSpread = keys::words("symbols", "reels", "reel_sets", "refill", "lines", "pays", "extra_pays",
                                       "modes", "bets", "variants");
  if (!is_list(json)) return false;
  if (std::find(kSpread.begin(), kSpread.end(), key) != kSpread.end()) return true;
  return json.is_object() && std::any_of(json.members().begin(), json.members().end(), [](const Json::Member& member) {
           return has_a_line_for_each_entry(member.value, member.key);
         });
}

void append_on_lines(const Json& json, const std::string& indent, std::string& text) {
  const std::string inner = indent + "  ";
  append_list(json, inner, "," + inner, indent, text, [&](const Json& entry, std::string_view key) {
    has_a_line_for_each_entry(entry, key) ? append_on_lines(entry, inner, text) : append_on_one_line(entry, text);
  });
}

void sort_keys(Json& object, const std::vector<std::string_view>& order) {
  const auto place = [&](const Json::Member& member) { return std::find(order.begin(), order.end(), member.key); };
  std::stable_sort(object.members().begin(), object.members().end(),
                   [&](const Json::Member& a, const Json::Member& b) { return place(a) < place(b); });
}

}  // namespace

std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      quoted += {'\\', c};
    } else if (c == '\n') {
      quoted += "\\n";
    } else if (static_cast<unsigned char>(c) < ' ' || c == '\x7F') {
      quoted += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      quoted += c;
    }
  }
  return quoted + '"';
}

std::string one_line_json(const Json& json) {
  std::string text;
  append_on_one_line(json, text);
  return text;
}

std::string tidy_machine_text(Json machine) {
  std::vector<std::string_view> order(keys::kHead.begin(), keys::kHead.end());
  order.insert(order.end(), keys::kSpin.begin(), keys::kSpin.end());
  order.insert(order.end(), keys::kTail.begin(), keys::kTail.end());
  sort_keys(machine, order);
  std::string text;
  append_on_lines(machine, "\n", text);
  return text + "\n";
}

}  // namespace reelmath
