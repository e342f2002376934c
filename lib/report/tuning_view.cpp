#include "report/tuning_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/machine_edits.hpp"
#include "report/comparison.hpp"
#include "report/result_json.hpp"
#include "report/wording.hpp"

namespace reelmath::report {

namespace {

Value outcome_of(const Verdict& verdict) {
  if (!verdict) return Value("NOT MET: undecided").in(Tone::kBad);
  return *verdict ? Value("met").in(Tone::kGood) : Value("NOT MET").in(Tone::kBad);
}

Value goal_value(const tune::Goal& goal, const Figure& figure) {
  using enum audit::FigureKind;
  const audit::FigureKind kind = goal.subject.figure;
  if (!std::isfinite(figure.value)) return {};
  if (goal.subject.is_odds() && figure.value >= tune::kLongestOdds) return "never";
  if (kind == kRtp || kind == kHitFrequency || kind == kShare || kind == kReturn) return percent(figure, 4);
  return kind == kProbability ? probability(figure) : fixed(figure, figure.value < 1e5 ? 2 : 0);
}

Table targets_table(const tune::Tuning& tuning) {
  const bool has_wagers = tuning.after.results.size() > 1;
  Table table{.header = {"", "Played as", "From", "To", "Was", "Reached", ""}};
  for (std::size_t i = 0; i < tuning.goals.size(); ++i) {
    const tune::Goal& goal = tuning.goals[i];
    const Verdict& verdict = tuning.after.verdicts[i];
    table.rows.push_back({goal.name(), has_wagers ? describe_settings(goal.settings, {}) : "",
                          goal.low > 0 ? goal_value(goal, {goal.low}) : Value(), goal_value(goal, {goal.high}),
                          goal_value(goal, tuning.before.figures[i]), goal_value(goal, tuning.after.figures[i]),
                          goal.is_held && verdict == true ? Value("held") : outcome_of(verdict)});
  }
  return table;
}

void write_goals(JsonWriter& json, const tune::Tuning& tuning, bool held) {
  json.tuple([&] {
    for (std::size_t i = 0; i < tuning.goals.size(); ++i) {
      const tune::Goal& goal = tuning.goals[i];
      if (goal.is_held != held) continue;
      json.object([&] {
        json.field("name", goal.name());
        json.field("figure", goal.subject.figure_name());
        json.field("mode", goal.subject.mode);
        json.field("bet", goal.settings.bet);
        json.field("lines", goal.settings.lines);
        json.field("coins", goal.settings.coins);
        json.field("from", goal.low);
        json.field("to", goal.high);
        json.field("before", tuning.before.figures[i].value);
        write_figure_with_interval(json, "actual", tuning.after.figures[i], !tuning.after.is_exact());
        json.field("ok", tuning.after.verdicts[i] == true);
      });
    }
  });
}

}  // namespace

Document tuning_document(const TunedVersion& version, bool with_rules) {
  const tune::Tuning& tuning = version.tuning;
  Section section{"Targets"};
  section.add(targets_table(tuning));
  if (tuning.binding_constraint) {
    section.note("This is the nearest result that was found. What binds: " + *tuning.binding_constraint + ".",
                 Tone::kBad);
  }
  if (!tuning.after.is_exact()) {
    section.note(
        "The figures are from a seed that the search did not use. A target is met if their 95% interval lies within "
        "it.");
  }
  // Finely tuned odds have a cycle of a hundred digits, which would crowd out the figures.
  constexpr std::size_t kLongestCycleShown = 24;
  const Result& before = tuning.before.results.front();
  Result after = tuning.after.results.front();
  after.variant = version.variant;
  if (after.cycle.value_or("").size() > kLongestCycleShown) after.cycle = before.cycle;
  Document document = (with_rules ? comparison_document : changes_document)(tuning.changes, before, after);
  document.add(std::move(section));
  return document;
}

Document family_document(const std::vector<TunedVersion>& versions) {
  Table table{.header = {"Variant", "RTP", "Targets met", "Changes", ""}};
  for (const auto& [variant, tuning] : versions) {
    int asked = 0;
    int met = 0;
    for (std::size_t i = 0; i < tuning.goals.size(); ++i) {
      asked += tuning.goals[i].is_held ? 0 : 1;
      met += !tuning.goals[i].is_held && tuning.after.verdicts[i] == true ? 1 : 0;
    }
    table.rows.push_back({variant.value_or("(none)"), percent(tuning.after.results.front().rtp, 4),
                          fmt::format("{} of {}", met, asked), whole(tuning.changes.size()),
                          outcome_of(tuning.after.verdict())});
  }
  Document document{"All versions"};
  document.sections.emplace_back().add(table);
  return document;
}

std::string tuning_json(const std::vector<TunedVersion>& versions, std::uint64_t seed) {
  JsonWriter json(result_style(4));
  json.field("schema", 1);
  json.field("seed", seed);
  json.field("ok", std::ranges::none_of(versions,
                                        [](const auto& each) { return each.tuning.binding_constraint.has_value(); }));
  if (const std::vector<std::string>& set = versions.front().tuning.before.results.front().settings.set; !set.empty())
    json.key("settings").object([&] { json.field("set", overrides_json(set)); });
  json.key("results").objects(versions, [&](const TunedVersion& version) {
    const Result& after = version.tuning.after.results.front();
    json.field("variant", version.variant);
    json.field("method", version.tuning.after.is_exact() ? "exact" : "simulated");
    write_figure_with_interval(json, "rtp", after.rtp, !after.is_exact());
    json.field("designs_measured", version.tuning.designs_measured);
    json.field("binding_constraint", version.tuning.binding_constraint);
    write_goals(json.key("targets"), version.tuning, false);
    write_goals(json.key("held"), version.tuning, true);
    json.key("changes").objects(version.tuning.changes, [&](const audit::Change& change) {
      json.field("where", change.where);
      json.field("old", change.before);
      json.field("new", change.after);
    });
  });
  return json.finish();
}

}  // namespace reelmath::report
