#include "formats/json/path.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "formats/json/parser.hpp"
#include "formats/json/writer.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "support/wording.hpp"

namespace reelmath {
namespace {

using PathStep = JsonPath::value_type;

std::optional<PathStep> bracketed_step(std::string_view text) try {
  const Json step = parse_json(text, "a path");
  if (step.is_string()) return step.text();
  const std::optional<std::uint64_t> index = step.is_number() ? parse_count(step.text()) : std::nullopt;
  return index ? std::optional<PathStep>(*index) : std::nullopt;
} catch (const InputError&) {
  return std::nullopt;
}

std::optional<PathStep> take_step(std::string_view& path) {
  if (path.starts_with('.')) path.remove_prefix(1);
  if (!path.starts_with('[')) {
    const std::string_view key = path.substr(0, path.find_first_of(".["));
    path.remove_prefix(key.size());
    return key.empty() ? std::nullopt : std::optional<PathStep>(std::string(key));
  }
  std::size_t end = 1;
  for (bool quoted = false; end < path.size() && (quoted || path[end] != ']'); ++end) {
    quoted = quoted != (path[end] == '"');
    if (path[end] == '\\') ++end;
  }
  if (end >= path.size()) return std::nullopt;
  return bracketed_step(std::exchange(path, path.substr(end + 1)).substr(1, end - 1));
}

const Json* child_at(const Json& parent, const PathStep& step) {
  if (const auto* key = std::get_if<std::string>(&step)) return parent.find(*key);
  const std::size_t index = std::get<std::size_t>(step);
  return parent.is_array() && index < parent.items().size() ? &parent.items()[index] : nullptr;
}

}  // namespace

std::optional<JsonPath> parse_path(std::string_view text) {
  JsonPath path;
  while (!text.empty() && path.size() < kJsonDepth) {
    const std::optional<PathStep> step = take_step(text);
    if (!step) return std::nullopt;
    path.push_back(*step);
  }
  return text.empty() && !path.empty() ? std::optional(path) : std::nullopt;
}

std::string path_to(const std::string& parent, const std::string& key) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '$'; };
  if (key.empty() || !std::all_of(key.begin(), key.end(), is_plain))
    return fmt::format("{}[{}]", parent, printable_json(one_line_json(key)));
  return parent.empty() ? key : parent + "." + key;
}

std::string path_text(const JsonPath& path) {
  std::string text;
  for (const PathStep& step : path) {
    const auto* key = std::get_if<std::string>(&step);
    text = key != nullptr ? path_to(text, *key) : fmt::format("{}[{}]", text, std::get<std::size_t>(step));
  }
  return text;
}

const Json* find_at(const Json& root, const JsonPath& path) {
  const Json* value = &root;
  for (const PathStep& step : path) value = value != nullptr ? child_at(*value, step) : nullptr;
  return value;
}

Json* find_at(Json& root, const JsonPath& path) { return const_cast<Json*>(find_at(std::as_const(root), path)); }

std::string why_missing(const Json& root, const JsonPath& path) {
  const Json* parent = &root;
  auto step = path.begin();
  for (; step + 1 != path.end() && child_at(*parent, *step) != nullptr; ++step) parent = child_at(*parent, *step);
  const std::string place = step == path.begin() ? "the file" : path_text({path.begin(), step});
  if (parent->is_array()) {
    return fmt::format("{} is a list of {}, of which the first is {}[0]", place, parent->items().size(), place);
  }
  if (!parent->is_object())
    return fmt::format("{} is {}, which has no parts", place, printable(one_line_json(*parent)));
  std::vector<std::string_view> keys;
  for (const Json::Member& member : parent->members()) keys.emplace_back(member.key);
  const auto* key = std::get_if<std::string>(&*step);
  const std::string lack = key != nullptr ? fmt::format("{} has no {}", place, in_quotes(*key)) : place + " is no list";
  if (const auto near = key != nullptr ? near_name(*key, keys) : std::nullopt)
    return fmt::format("{}; did you mean {}?", lack, in_quotes(*near));
  return keys.empty() ? lack : fmt::format("{}; it has {}", lack, list_of(keys, "and"));
}

Json patch_between(const Json& from, const Json& to) {
  Json patch = Json::object();
  for (const Json::Member& member : to.members()) {
    const Json* old = from.find(member.key);
    if (old != nullptr && *old == member.value) continue;
    const bool are_objects = old != nullptr && old->is_object() && member.value.is_object();
    patch.set(member.key, are_objects ? patch_between(*old, member.value) : member.value);
  }
  for (const Json::Member& member : from.members()) {
    if (to.find(member.key) == nullptr) patch.set(member.key, {});
  }
  return patch;
}

}  // namespace reelmath
