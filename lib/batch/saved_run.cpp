#include "batch/saved_run.hpp"

#include <fmt/format.h>

#include <climits>
#include "batch/tally_json.hpp"
#include "formats/json/fields.hpp"
#include "formats/json/parser.hpp"
#include "formats/json/writer.hpp"
#include "formats/machine_edits.hpp"
#include "formats/sha256.hpp"
#include "logic/limits.hpp"
#include "report/wording.hpp"
#include "simulate/streams.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath::batch {
namespace {

std::string kind_name(SavedRun::Kind kind) { return kind == SavedRun::Kind::kPart ? "part" : "checkpoint"; }

Json text_or_null(const std::optional<std::string>& text) { return text ? Json::string(*text) : Json(); }

std::optional<std::string> optional_text(const Json& json) {
  return json.is_null() ? std::nullopt : std::optional(text_of(json, "a name"));
}

void write_identity(const RunIdentity& identity, Json& json) {
  Json& machine = json.set("machine", Json::object());
  machine.set("name", Json::string(identity.machine_name));
  machine.set("sha256", Json::string(identity.sha256));
  Json& settings = json.set("settings", Json::object());
  settings.set("lines", Json::integer(identity.settings.lines.value_or(0)));
  settings.set("coins", Json::integer(identity.settings.coins));
  settings.set("variant", text_or_null(identity.variant));
  settings.set("bet", text_or_null(identity.settings.bet));
  if (!identity.settings.choose.empty()) {
    Json& words = settings.set("choose", Json::array());
    for (const std::string& word : identity.settings.choose) words.items().push_back(Json::string(word));
  }
  if (!identity.settings.set.empty()) settings.set("set", overrides_json(identity.settings.set));
  json.set("seed", Json::number(std::to_string(identity.seed)));
  json.set("sampling", Json::number(std::to_string(identity.sampling)));
}

RunIdentity read_identity(const Json& json) {
  const Json& machine = member_of(json, "machine");
  const Json& settings = member_of(json, "settings");
  std::vector<std::string> choose;
  if (const Json* words = settings.find("choose")) {
    for (const Json& word : items_of(*words, "word", 1, limits::kNames + 1))
      choose.push_back(text_of(word, "a strategy"));
  }
  std::vector<std::string> set;
  if (const Json* values = settings.find("set")) {
    for (const Json::Member& member : members_of(*values, "value", INT_MAX))
      set.push_back(member.key + "=" + one_line_json(member.value));
  }
  return {.machine_name = text_of(member_of(machine, "name"), "a name"),
          .sha256 = text_of(member_of(machine, "sha256"), "a digest"),
          .variant = optional_text(member_of(settings, "variant")),
          .settings = {static_cast<int>(whole_of(member_of(settings, "lines"))),
                       static_cast<int>(whole_of(member_of(settings, "coins"))),
                       optional_text(member_of(settings, "bet")), choose, set},
          .seed = whole_of(member_of(json, "seed")),
          .sampling = whole_of(member_of(json, "sampling"))};
}

/// The checksum is of the values and not of their layout, so a file that is indented anew stays good.
std::string checksum_of(const Json& json) { return sha256_of(one_line_json(json)); }

SavedRun read_checked(Json json, SavedRun::Kind kind) {
  const std::string checksum = text_of(member_of(json, "checksum"), "a digest");
  json.erase("checksum");
  if (checksum != checksum_of(json)) throw Fault(json, "its checksum does not match");
  const std::optional<Shard> shard = parse_shard(text_of(member_of(json, "shard"), "a shard"));
  if (!shard) throw Fault(json, "its shard is impossible");
  SavedRun run{kind, read_identity(json), *shard, whole_of(member_of(json, "rounds"))};
  if (const auto precision = optional_text(member_of(json, "precision"))) run.precision = parse_number(*precision);
  run.machine_text = optional_text(member_of(json, "machine_text")).value_or("");
  run.stretch = read_stretch(member_of(json, "tally"));
  const bool cuts_a_block = run.stretch.end() % kBlockRounds != 0 && (kind != SavedRun::Kind::kPart || !run.is_whole());
  if (run.stretch.first != shard->first(run.rounds) || run.stretch.end() > shard->end(run.rounds) || cuts_a_block) {
    throw Fault(json, "its rounds are not those of its shard");
  }
  return run;
}

}  // namespace

RunIdentity identity_of(const Game& game, std::uint64_t seed) {
  const Machine& machine = game.machine();
  return {machine.name, machine.sha256, machine.variant, game.settings(), seed, kSamplingVersion};
}

std::optional<std::string> difference(const RunIdentity& found, const RunIdentity& wanted) {
  if (found.sha256 != wanted.sha256) {
    return fmt::format("another machine file ({} with SHA-256 {:.12}, not {} with {:.12})",
                       in_quotes(found.machine_name), found.sha256, in_quotes(wanted.machine_name), wanted.sha256);
  }
  if (found.settings != wanted.settings || found.variant != wanted.variant) {
    return fmt::format("other settings ({}; not {})", report::describe_settings(found.settings, found.variant),
                       report::describe_settings(wanted.settings, wanted.variant));
  }
  if (found.seed != wanted.seed) return fmt::format("another seed ({}, not {})", found.seed, wanted.seed);
  if (found.sampling != wanted.sampling) {
    return fmt::format("another sampling version ({}, not {})", found.sampling, wanted.sampling);
  }
  return std::nullopt;
}

std::string saved_run_text(const SavedRun& run) {
  Json json = Json::object();
  json.set("kind", Json::string(kind_name(run.kind)));
  json.set("format", Json::integer(kSavedRunFormat));
  write_identity(run.identity, json);
  json.set("rounds", Json::number(std::to_string(run.rounds)));
  json.set("precision", run.precision ? Json::string(fmt::format("{}", *run.precision)) : Json());
  json.set("shard", Json::string(run.shard.to_string()));
  json.set("tally", stretch_json(run.stretch));
  json.set("machine_text", run.machine_text.empty() ? Json() : Json::string(run.machine_text));
  json.set("checksum", Json::string(checksum_of(json)));

  JsonWriter writer(JsonStyle{.levels_on_lines = 1});
  writer.value(json);
  return writer.finish();
}

SavedRun read_saved_run(std::string_view bytes, const std::string& file_name, SavedRun::Kind kind,
                        const Encoding& encoding) {
  try {
    const std::string text = decode_text(bytes, file_name, encoding).text;
    Diagnostics repeated_keys(text, file_name);
    Json json = parse_json(text, repeated_keys);
    const Json* found = json.find("kind");
    if (found == nullptr || *found != Json::string(kind_name(kind))) {
      const char* source = kind == SavedRun::Kind::kPart ? "simulate --shard I/N --json" : "simulate --checkpoint";
      throw InputError(fmt::format("{} is not a {} from \"{}\"", file_name, kind_name(kind), source));
    }
    if (const std::uint64_t format = whole_of(member_of(json, "format")); format != kSavedRunFormat) {
      throw InputError(
          fmt::format("{} has format {}, and this release reads format {}", file_name, format, kSavedRunFormat));
    }
    return read_checked(std::move(json), kind);
  } catch (const Fault& fault) {
    throw InputError(fmt::format("{} is damaged, or is no {}: {}", file_name, kind_name(kind), fault.what()));
  }
}

void require_fit(const Tally& tally, const Game& game, const std::string& file_name) {
  for (const Tally& group : tally.groups) {
    if (group.rounds > 0) require_fit(group, game, file_name);
  }
  const bool tracks_fit =
      tally.tracked.empty() || tally.tracked.rbegin()->first.first.value() < game.declarations().tracks.count();
  if (tally.modes.size() != game.modes().size() || tally.prizes.size() != game.prizes().size() || !tracks_fit) {
    throw InputError(file_name + " is damaged: its tallies do not fit the machine");
  }
}

}  // namespace reelmath::batch
