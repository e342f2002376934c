#include <array>
#include <filesystem>

#include "batch/plan.hpp"
#include "batch/tally_json.hpp"
#include "formats/json/fields.hpp"
#include "formats/json/parser.hpp"
#include "formats/shipped_machines.hpp"
#include "simulate/simulate.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/share.hpp"
#include "support/text.hpp"

namespace reelmath::batch {
namespace {

constexpr int kMostEntries = 100'000;

/// A list, or one value that stands for a list of one.
std::vector<Json> entries_of(const Json& json) {
  return json.is_array() ? items_of(json, "value", 1, kMostEntries) : std::vector{json};
}

std::uint64_t count_between(const Json& json, std::uint64_t least, std::uint64_t most) {
  const std::uint64_t count = whole_of(json);
  if (count >= least && count <= most) return count;
  throw expected("a whole number from " + with_separators(least) + " to " + with_separators(most), json);
}

auto counts_into(std::vector<std::uint64_t>& counts, std::uint64_t least, std::uint64_t most) {
  return [&counts, least, most](const Json& json) {
    for (const Json& entry : entries_of(json)) counts.push_back(count_between(entry, least, most));
  };
}

auto choices_into(Choices& choices) {
  return [&choices](const Json& json) {
    choices.all = json == Json::string("all");
    if (choices.all) return;
    for (const Json& entry : entries_of(json)) {
      choices.names.push_back(entry.is_null() ? std::nullopt : std::optional(text_of(entry, "a name or null")));
    }
  };
}

double precision_of(const Json& json) {
  const std::string typed = json.is_string() || json.is_number() ? json.text() : "";
  if (const auto doubt = share_doubt(typed, kPointsScale)) throw Fault(json, *doubt + ", in quotes");
  const std::optional<double> precision = parse_share(typed, kPointsScale);
  if (precision && *precision >= kFinestPrecision && *precision <= kCoarsestPrecision) return *precision;
  throw expected("a precision, such as \"0.01%\"", json);
}

Plan read_plan(const Json& document, const std::filesystem::path& folder, Diagnostics& errors) {
  static constexpr std::array<std::string_view, 3> kCommands{"analyze", "simulate", "check"};
  const Fields fields(document, "a job file",
                      {"format", "command", "machines", "variants", "bets", "lines", "coins", "seeds", "choose", "set",
                       "rounds", "precision", "claims", "jurisdictions"},
                      errors);
  const auto path_of = [&](const Json& json) { return (folder / text_of(json, "a path")).string(); };
  Plan plan;
  fields.read("format", [](const Json& json) { count_between(json, 1, 1); });
  fields.read("command", [&](const Json& json) { plan.command = kCommands[choice_of(json, "command", kCommands)]; });
  fields.read_required("machines", [&](const Json& json) {
    for (const Json& entry : entries_of(json)) {
      const std::string path = path_of(entry);
      plan.machines.push_back(shipped_machine(entry.text(), folder) != nullptr ? entry.text() : path);
    }
  });
  fields.read("variants", choices_into(plan.variants));
  fields.read("bets", choices_into(plan.bets));
  fields.read("lines", counts_into(plan.lines, 1, limits::kLines));
  fields.read("coins", counts_into(plan.coins, 1, limits::kCoins));
  fields.read("seeds", counts_into(plan.seeds, 0, UINT64_MAX));
  fields.read("choose", [&](const Json& json) {
    for (const Json& entry : entries_of(json)) plan.choose.push_back(text_of(entry, "a strategy"));
  });
  fields.read("set", [&](const Json& json) {
    for (const Json& entry : entries_of(json)) plan.set.push_back(text_of(entry, "PATH=VALUE, in quotes"));
  });
  fields.read("rounds", [&](const Json& json) { plan.rounds = count_between(json, 1, kMostRounds); });
  fields.read("precision", [&](const Json& json) { plan.precision = precision_of(json); });
  fields.read("claims", [&](const Json& json) { plan.claims = path_of(json); });
  fields.read("jurisdictions", [&](const Json& json) {
    for (const Json& entry : entries_of(json)) {
      plan.jurisdictions.push_back(std::filesystem::is_regular_file(path_of(entry)) ? path_of(entry) : entry.text());
    }
  });
  return plan;
}

}  // namespace

std::optional<Plan> read_job_file(const std::string& path, const Encoding& encoding) {
  std::string text;
  try {
    text = decode_text(read_file(path), path, encoding).text;
    const Json document = parse_json(text, path);
    if (document.find("machines") == nullptr && document.find("command") == nullptr) return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // the machine reader will say what is wrong with it
  }
  Diagnostics errors(text, path);
  Plan plan = read_plan(parse_json(text, errors), std::filesystem::path(path).parent_path(), errors);
  errors.throw_if_any();
  return plan;
}

}  // namespace reelmath::batch
