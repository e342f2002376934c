#include "tune/knobs/knobs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "formats/json/writer.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath::tune {
namespace {

constexpr std::size_t kMostVariedValues = 200;
constexpr int kMostDecimals = 9;

/// Of 2.5 or "1/3".
std::optional<double> number_in(const Json& json) {
  if (!json.is_number() && !json.is_string()) return std::nullopt;
  const std::vector<std::string> parts = split(json.text(), '/');
  if (parts.size() != 2) return json.is_number() ? parse_number(json.text()) : std::nullopt;
  const std::optional<double> above = parse_number(trimmed(parts[0]));
  const std::optional<double> below = parse_number(trimmed(parts[1]));
  return above && below > 0 ? std::optional(*above / *below) : std::nullopt;
}

/// As typed if they are whole and short. Others are scaled by a power of ten, and rounded to about nine digits.
std::vector<double> whole_weights(const Json& draw) {
  constexpr double kLargestTotal = 1e9;
  std::vector<double> weights(draw.find("draw")->items().size(), 1);
  if (const Json* given = draw.given("weights"))
    std::ranges::transform(given->items(), weights.begin(),
                           [](const Json& each) { return number_in(each).value_or(1); });
  int decimals = 0;
  for (const double weight : weights) decimals = std::max(decimals, decimals_of(weight));
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  const double scale = std::pow(10.0, std::min<double>(decimals, std::floor(std::log10(kLargestTotal / total))));
  for (double& weight : weights) weight = weight > 0 ? std::max(1.0, std::round(weight * scale)) : 0;
  return weights;
}

JsonPath one_step_on(JsonPath path, JsonPath::value_type step) {
  path.push_back(std::move(step));
  return path;
}

void add_knobs(const Json& value, const JsonPath& path, std::vector<Knob>& knobs) {
  if (const Json* options = value.find("draw"); options != nullptr && options->is_array()) {
    const std::vector<double> weights = whole_weights(value);
    if (std::ssize(weights) - std::ranges::count(weights, 0) > 1) knobs.push_back({path, true, weights});
  } else if (value.is_array()) {
    for (std::size_t i = 0; i < value.items().size(); ++i) add_knobs(value.items()[i], one_step_on(path, i), knobs);
  } else if (value.is_object()) {
    for (const Json::Member& member : value.members()) add_knobs(member.value, one_step_on(path, member.key), knobs);
  } else if (const double number = number_in(value).value_or(0); number != 0) {
    knobs.push_back({path, false, {number}});
  }
}

/// Whether the value holds a part of the game's layout, whose numbers are places and no amounts.
bool holds_layout(const Json& value) {
  const auto is_layout = [](const Json::Member& member) {
    constexpr std::array kKeys{"reels", "reel_sets", "lines", "on_reels", "rows", "stop_row", "over", "to"};
    return std::ranges::count(kKeys, member.key) > 0 || holds_layout(member.value);
  };
  if (value.is_array()) return std::ranges::any_of(value.items(), holds_layout);
  return value.is_object() && std::ranges::any_of(value.members(), is_layout);
}

std::vector<Knob> knobs_at(const Json& document, JsonPath path, const std::string& name) {
  const auto goes_through = [&](const char* key) { return std::ranges::count(path, JsonPath::value_type(key)) > 0; };
  const Json* value = find_at(document, path);
  if (value == nullptr) throw InputError(name + ": " + why_missing(document, path));
  const bool is_constant = path.front() == JsonPath::value_type("constants");
  if (!is_constant && (goes_through("reels") || goes_through("reel_sets")))
    throw InputError(name + ": reels and the weights of reel sets are tuned anyway, unless they are locked");
  if (!is_constant && (goes_through("lines") || holds_layout(*value)))
    throw InputError(name + " takes in the game's layout; name a number, a draw, or a list or table of them");
  if (path.back() == JsonPath::value_type("weights") && value->is_array()) path.pop_back();
  std::vector<Knob> knobs;
  add_knobs(*find_at(document, path), path, knobs);
  if (!knobs.empty()) return knobs;
  if (number_in(*value) == 0)
    throw InputError(name + " is 0, and a search moves it in proportion; --set gives it another start");
  throw InputError(fmt::format("{} is {}, with no number or draw to vary", name,
                               in_quotes(value->is_string() ? value->text() : one_line_json(*value))));
}

void set_limits(Knob& knob, std::string_view range, const std::string& name) {
  const std::size_t dots = range.find("..");
  const auto end = [](std::string_view text, double open) { return text.empty() ? open : parse_number(text); };
  const auto least = dots == std::string_view::npos ? std::nullopt : end(range.substr(0, dots), knob.least);
  const auto most = least ? end(range.substr(dots + 2), knob.most) : std::nullopt;
  if (!least || !most || *least > *most)
    throw InputError(name + " takes a range such as 40..120, not " + in_quotes(range));
  if (knob.is_draw) throw InputError(name + ": a range is for a number, and not for the weights of a draw");
  knob.least = *least;
  knob.most = *most;
  if (const double number = knob.original.front(); number < *least || number > *most)
    throw InputError(fmt::format("{} is {}, outside its range; --set gives it another start", name, number));
}

/// Whether the one knob is the other, or a weight of its draw.
bool is_part_of(const Knob& part, const Knob& whole) {
  const JsonPath way = whole.is_draw && part.path != whole.path ? one_step_on(whole.path, "weights") : whole.path;
  return way.size() <= part.path.size() && std::equal(way.begin(), way.end(), part.path.begin());
}

}  // namespace

std::vector<Knob> find_knobs(const Json& document, const std::vector<std::string>& typed) {
  std::vector<Knob> knobs;
  std::size_t values = 0;
  for (const std::string& each : typed) {
    const std::size_t equals = each.ends_with(']') ? std::string::npos : each.rfind('=');
    const std::optional<JsonPath> path = parse_path(trimmed(std::string_view(each).substr(0, equals)));
    if (!path)
      throw InputError("--vary takes a path such as modes.free.multiplier or bets.buy.cost, not " + in_quotes(each));
    const std::string name = "--vary " + path_text(*path);
    for (Knob& knob : knobs_at(document, *path, name)) {
      if (equals != std::string::npos) set_limits(knob, trimmed(std::string_view(each).substr(equals + 1)), name);
      if (std::ranges::any_of(knobs,
                              [&](const Knob& other) { return is_part_of(knob, other) || is_part_of(other, knob); }))
        throw InputError("--vary names " + path_text(knob.path) + " twice");
      if ((values += knob.original.size()) > kMostVariedValues)
        throw InputError(fmt::format("--vary moves at most {} numbers and weights", kMostVariedValues));
      knobs.push_back(std::move(knob));
    }
  }
  return knobs;
}

Values original_values(const std::vector<Knob>& knobs) {
  Values values(knobs.size());
  std::ranges::transform(knobs, values.begin(), &Knob::original);
  return values;
}

Json with_values(Json document, const std::vector<Knob>& knobs, const Values& values) {
  const auto json_of = [](double number) { return Json::number(fmt::format("{:.{}f}", number, decimals_of(number))); };
  for (std::size_t k = 0; k < knobs.size(); ++k) {
    if (values[k] == knobs[k].original) continue;
    std::vector<Json> numbers(values[k].size());
    std::ranges::transform(values[k], numbers.begin(), json_of);
    Json& place = *find_at(document, knobs[k].path);
    (knobs[k].is_draw ? place.set("weights", {}) : place) = knobs[k].is_draw ? Json::array(numbers) : numbers.front();
  }
  return document;
}

int decimals_of(double number) {
  int decimals = 0;
  for (; decimals < kMostDecimals && std::abs(number - std::round(number)) > 1e-12 * std::abs(number); number *= 10)
    ++decimals;
  return decimals;
}

}  // namespace reelmath::tune
