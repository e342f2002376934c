#include "formats/machine_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/json/parser.hpp"
#include "formats/json/writer.hpp"
#include "formats/machine/keys.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath {
namespace {

constexpr int kLongestSweep = 10'000;

/// The place of the first such character that is in no brackets and no quotes, or the text's size.
std::size_t find_outermost(std::string_view text, char wanted) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\' && quoted) {
      ++at;
    } else if (text[at] == '"') {
      quoted = !quoted;
    } else if (!quoted) {
      if (depth == 0 && text[at] == wanted) return at;
      depth +=
          static_cast<int>(text[at] == '[' || text[at] == '{') - static_cast<int>(text[at] == ']' || text[at] == '}');
    }
  }
  return text.size();
}

std::pair<JsonPath, std::string_view> path_and_value(std::string_view typed) {
  const std::size_t equals = find_outermost(typed, '=');
  const std::optional<JsonPath> path = parse_path(trimmed(typed.substr(0, equals)));
  const std::string_view value = trimmed(typed.substr(std::min(equals + 1, typed.size())));
  if (path && !value.empty()) return {*path, value};
  throw InputError("--set takes PATH=VALUE, such as modes.free.multiplier=2 or pays[0].pay.5=500, not " +
                   in_quotes(typed));
}

Json typed_value(std::string_view text) {
  const bool is_json =
      is_json_number(text) || text == "true" || text == "false" || text == "null" || text.find_first_of("[{\"") == 0;
  return is_json ? parse_json(text, "the value of --set") : Json::string(std::string(text));
}

/// The numbers of FROM..TO or FROM..TO:STEP. None if the text is no such range.
std::optional<std::vector<Json>> swept_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) return std::nullopt;
  std::vector<std::string> parts = split(text.substr(dots + 2), ':');
  parts.emplace(parts.begin(), text.substr(0, dots));
  int decimals = 0;
  std::vector<double> numbers;
  for (const std::string& part : parts) {
    if (!is_json_number(part) || part.find_first_of("eE") != std::string::npos || parts.size() > 3) return std::nullopt;
    if (const std::size_t point = part.find('.'); point != std::string::npos)
      decimals = std::max(decimals, static_cast<int>(part.size() - point - 1));
    numbers.push_back(parse_number(part).value_or(0));
  }
  const double step = numbers.size() == 3 ? numbers[2] : std::pow(10.0, -decimals);
  const double steps = (numbers.at(1) - numbers[0]) / step + 1e-9;
  if (step <= 0 || !(steps >= 0 && steps < kLongestSweep)) {
    throw InputError(fmt::format("--set: a sweep goes upwards, by a step above 0, through at most {}; {} does not",
                                 counted(kLongestSweep, "value"), in_quotes(text)));
  }
  std::vector<Json> values;
  for (int i = 0; i <= steps; ++i)
    values.push_back(Json::number(fmt::format("{:.{}f}", numbers[0] + i * step, decimals)));
  return values;
}

/// A key may be new, since the reader knows them all. A new name would let a slip pass for a mode or a constant.
bool set_at(Json& document, const Override& change) {
  constexpr auto kOfNames = keys::words("symbols", "constants", "vars", "modes", "bets", "variants");
  if (Json* old = find_at(document, change.path)) {
    *old = change.value;
    return true;
  }
  const JsonPath way(change.path.begin(), change.path.end() - 1);
  Json* parent = find_at(document, way);
  const auto* key = std::get_if<std::string>(&change.path.back());
  const auto* holder = way.empty() ? nullptr : std::get_if<std::string>(&way.back());
  if (parent == nullptr || !parent->is_object() || key == nullptr) return false;
  if (holder != nullptr && std::ranges::count(kOfNames, *holder) > 0) return false;
  parent->set(*key, change.value);
  return true;
}

}  // namespace

Json version_of(Json file, const std::optional<std::string>& variant) {
  const Json* patch = variant ? find_at(file, {"variants", *variant}) : nullptr;
  const Json changes = patch != nullptr ? *patch : Json::object();
  file.erase("variants");
  merge_patch(file, changes);
  return file;
}

void put_version(Json& file, const std::optional<std::string>& variant, Json version) {
  if (!variant) {
    if (const Json* variants = file.find("variants")) version.set("variants", *variants);
    file = std::move(version);
    return;
  }
  Json patch = patch_between(version_of(file, {}), version);
  if (file.given("variants") == nullptr) file.set("variants", Json::object());
  file.find("variants")->set(*variant, std::move(patch));
}

Override Override::parse(std::string_view typed) {
  const auto [path, text] = path_and_value(typed);
  const std::vector<Override> values = parse_sweep(typed);
  const auto is_text = [](const Override& each) { return each.value.is_string(); };
  if (values.size() > 1 && std::ranges::none_of(values, is_text))
    throw InputError(
        fmt::format("--set gives {} several values; \"reelmath batch\" runs such a sweep", path_text(path)));
  return {path, typed_value(text)};
}

std::vector<Override> Override::parse_sweep(std::string_view typed) {
  auto [path, rest] = path_and_value(typed);
  std::vector<Override> values;
  while (!rest.empty()) {
    const std::size_t comma = find_outermost(rest, ',');
    const std::string_view text = trimmed(rest.substr(0, comma));
    for (Json& value : swept_range(text).value_or(std::vector{typed_value(text)}))
      values.push_back({path, std::move(value)});
    rest.remove_prefix(std::min(comma + 1, rest.size()));
  }
  return values;
}

std::string Override::text() const { return path_text(path) + "=" + one_line_json(value); }

Json overrides_json(const std::vector<std::string>& overrides) {
  Json values = Json::object();
  for (const std::string& text : overrides) {
    const Override change = Override::parse(text);
    values.set(path_text(change.path), change.value);
  }
  return values;
}

void apply_override(Json& file, const Override& change, const std::optional<std::string>& chosen) {
  const auto refusal = [&](const Json& document) {
    return InputError(fmt::format("--set {}: {}", path_text(change.path), why_missing(document, change.path)));
  };
  if (change.path.front() == JsonPath::value_type("variants")) {
    if (!set_at(file, change)) throw refusal(file);
    return;
  }
  if (Json version = version_of(file, chosen); !set_at(version, change)) throw refusal(version);
  set_at(file, change);
  const Json* listed = file.find("variants");
  const Json variants = listed != nullptr && listed->is_object() ? *listed : Json::object();
  for (const Json::Member& variant : variants.members()) {
    if (!variant.value.is_object()) continue;
    Json version = version_of(file, variant.key);
    const Json* own = find_at(version, change.path);
    if ((own == nullptr || *own != change.value) && set_at(version, change))
      put_version(file, variant.key, std::move(version));
  }
}

}  // namespace reelmath
