#include "report/comparison.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "report/result_json.hpp"
#include "report/wording.hpp"
#include "stats/pay_entries.hpp"

namespace reelmath::report {
namespace {

constexpr std::size_t kMostChangesShown = 60;

struct ChangeGroup {
  audit::Change::Kind kind;
  const char* key;
  const char* title;
};
constexpr std::array<ChangeGroup, 5> kChangeGroups{{{audit::Change::Kind::kSetting, "settings", "Settings"},
                                                    {audit::Change::Kind::kLogic, "logic", "Logic"},
                                                    {audit::Change::Kind::kPay, "pays", "Pays"},
                                                    {audit::Change::Kind::kCount, "counts", "Symbol counts"},
                                                    {audit::Change::Kind::kStop, "stops", "Stops"}}};

struct ComparedFigure {
  Figure Result::*member;
  const char* key;
  const char* title;
};
constexpr std::array<ComparedFigure, 3> kComparedFigures{{{&Result::rtp, "rtp", "RTP"},
                                                          {&Result::hit_frequency, "hit_frequency", "Hit frequency"},
                                                          {&Result::std_dev, "std_dev", "Standard deviation"}}};

std::vector<audit::Change> of_kind(std::vector<audit::Change> changes, audit::Change::Kind kind) {
  std::erase_if(changes, [&](const audit::Change& change) { return change.kind != kind; });
  return changes;
}

/// The chance that a round enters a mode. A side that lacks the mode has none.
struct ComparedOdds {
  std::string mode;
  std::optional<Figure> before;
  std::optional<Figure> after;
};

/// Leaves out the modes that every round enters, or none.
std::vector<ComparedOdds> feature_odds(const Result& before, const Result& after) {
  std::vector<ComparedOdds> all;
  for (const auto& [result, side] :
       {std::pair(&before, &ComparedOdds::before), std::pair(&after, &ComparedOdds::after)}) {
    for (const ModeRow& row : result->modes) {
      const auto known = std::ranges::find(all, row.name, &ComparedOdds::mode);
      (known != all.end() ? *known : all.emplace_back(ComparedOdds{row.name})).*side = row.entry_probability;
    }
  }
  std::erase_if(all, [](const ComparedOdds& odds) {
    const double chance = odds.before.value_or(Figure()).value;
    return chance == odds.after.value_or(Figure()).value && (chance == 0 || chance == 1);
  });
  return all;
}

std::vector<Value> odds_row(const std::string& title, const std::optional<Figure>& before,
                            const std::optional<Figure>& after) {
  const auto shown = [](const std::optional<Figure>& chance) { return chance ? one_in(*chance) : Value(); };
  std::vector<Value> row{title + ", 1 round in", shown(before), shown(after)};
  if (!before || !after || before->value <= 0 || after->value <= 0) return row;
  Figure change{1 / after->value - 1 / before->value};
  if (before->std_error || after->std_error) {
    const auto error = [](const Figure& chance) { return chance.std_error.value_or(0) / chance.value / chance.value; };
    change.std_error = std::hypot(error(*before), error(*after));
  }
  row.push_back(signed_value(fixed(change, 2)).in(Tone::kStrong));
  return row;
}

Section figure_changes_section(const Result& before, const Result& after) {
  Table table{.header = {"", "Old", "New", "Change"}};
  for (const ComparedFigure& figure : kComparedFigures) {
    const auto shown = [&](const Figure& value) {
      return figure.member == &Result::std_dev ? fixed(value, 4) : percent(value);
    };
    table.rows.push_back(
        {figure.title, shown(before.*figure.member), shown(after.*figure.member),
         signed_value(shown(audit::difference(before.*figure.member, after.*figure.member))).in(Tone::kStrong)});
  }
  for (const ComparedOdds& odds : feature_odds(before, after))
    table.rows.push_back(odds_row(odds.mode, odds.before, odds.after));
  const auto of_cap = [](const Result& side) { return side.cap ? std::optional(side.cap->probability) : std::nullopt; };
  if (of_cap(before).value_or(Figure()).value > 0 || of_cap(after).value_or(Figure()).value > 0)
    table.rows.push_back(odds_row("Max win", of_cap(before), of_cap(after)));
  if (before.cycle != after.cycle) table.rows.push_back({"Cycle", whole(before.cycle), whole(after.cycle)});
  if (before.cost != after.cost) table.rows.push_back({"Cost of a round", amount(before.cost), amount(after.cost)});
  Section section{"Figures"};
  section.add(table);
  if (before.is_exact() && after.is_exact()) return section;
  if (audit::difference(before.rtp, after.rtp).range().contains(0))
    section.note("The simulations cannot tell the two RTPs apart; more --rounds may.", Tone::kStrong);
  for (const Result* side : {&before, &after}) {
    if (side->sampling && side->sampling->rare_win)
      section.note((side == &before ? "Old: " : "New: ") + describe_rare_win(*side));
  }
  return section;
}

/// Cuts "2 (weight 3) or 5 (weight 1)" after each weight, if it is too long for a cell.
std::vector<std::string> options_in(std::string text) {
  constexpr std::size_t kLongestCell = 40;
  constexpr std::string_view kJoint = ") or ";
  if (text.size() <= kLongestCell || text.find(" (weight ") == std::string::npos) return {text};
  std::vector<std::string> options;
  for (std::size_t end = text.find(kJoint); end != std::string::npos; end = text.find(kJoint)) {
    options.push_back(text.substr(0, end + 1));
    text.erase(0, end + 2);
  }
  options.push_back(text);
  return options;
}

Section changes_section(const ChangeGroup& group, const std::vector<audit::Change>& changes) {
  Table table{.header = {"", "Old", "New"}};
  const auto side = [](const std::string& text) {
    return text.empty() ? Value("(none)").in(Tone::kFaint) : Value(text);
  };
  for (const audit::Change& change : std::span(changes).first(std::min(changes.size(), kMostChangesShown))) {
    // Two draws with as many options are set side by side, an option to a row.
    const std::vector<std::string> before = options_in(change.before);
    const std::vector<std::string> after = options_in(change.after);
    if (before.size() != after.size()) table.rows.push_back({change.where, side(change.before), side(change.after)});
    for (std::size_t i = 0; before.size() == after.size() && i < before.size(); ++i)
      table.rows.push_back({i == 0 ? change.where : "", side(before[i]), side(after[i])});
  }
  Section section{group.title};
  section.add(table);
  if (changes.size() > kMostChangesShown)
    section.note(fmt::format("{} more are listed by --json.", changes.size() - kMostChangesShown));
  return section;
}

Section rule_changes_section(const Result& before, const Result& after) {
  const bool has_modes = before.modes.size() > 1 || after.modes.size() > 1;
  Table table{.header = {"Rule", "Mode", "Old 1 in", "New 1 in", "Old return", "New return", "Change"}};
  for (const audit::RuleChange& change : audit::rule_changes(by_entry(before.rules), by_entry(after.rules))) {
    const RuleRow old_row = change.before.value_or(RuleRow());
    const RuleRow new_row = change.after.value_or(RuleRow());
    table.rows.push_back({row_name(change.either()), has_modes ? change.either().mode : "", one_in(old_row.frequency),
                          one_in(new_row.frequency), percent(old_row.rtp), percent(new_row.rtp),
                          signed_value(percent(change.rtp_change()))});
  }
  const Figure old_cut = before.cap ? before.cap->rtp : Figure();
  const Figure new_cut = after.cap ? after.cap->rtp : Figure();
  if (old_cut != new_cut) {
    table.rows.push_back({"Cut off by max win", "", "", "", percent(old_cut), percent(new_cut),
                          signed_value(percent(audit::difference(old_cut, new_cut)))});
  }
  Section section{"Rule by rule"};
  section.add(table);
  return section;
}

void write_rule_change(JsonWriter& json, const audit::RuleChange& change, bool simulated) {
  json.field("mode", change.either().mode);
  json.field("name", change.either().name);
  json.field("count", change.either().count);
  for (const auto* side : {&change.before, &change.after}) {
    json.key(side == &change.before ? "old" : "new");
    if (!*side) {
      json.value(std::nullopt);
      continue;
    }
    json.object([&] {
      json.field("pay", (*side)->by_logic ? std::nullopt : std::optional((*side)->pay));
      write_figure(json, "frequency", (*side)->frequency, simulated);
      write_figure(json, "rtp", (*side)->rtp, simulated);
    });
  }
  write_figure(json, "rtp_change", change.rtp_change(), simulated);
}

}  // namespace

Document changes_document(const std::vector<audit::Change>& changes, const Result& before, const Result& after) {
  const auto name = [](const Result& result) {
    return fmt::format("{} ({}; {})", result.machine_name, describe_settings(result.settings, result.variant),
                       describe_method(result));
  };
  Document document{"Old: " + name(before), "New: " + name(after)};
  document.add(figure_changes_section(before, after));
  if (changes.empty()) document.sections.back().note("The machines play alike.", Tone::kPlain);
  for (const ChangeGroup& group : kChangeGroups) document.add(changes_section(group, of_kind(changes, group.kind)));
  return document;
}

Document comparison_document(const std::vector<audit::Change>& changes, const Result& before, const Result& after) {
  Document document = changes_document(changes, before, after);
  document.add(rule_changes_section(before, after));
  return document;
}

std::string comparison_json(const std::vector<audit::Change>& changes, const Result& before, const Result& after) {
  const bool simulated = !before.is_exact() || !after.is_exact();
  JsonWriter json;
  json.field("schema", 1);
  json.field("same", changes.empty());
  json.key("old").object([&] { write_result_fields(json, before); });
  json.key("new").object([&] { write_result_fields(json, after); });
  for (const ComparedFigure& figure : kComparedFigures) {
    write_figure_with_interval(json, std::string(figure.key) + "_change",
                               audit::difference(before.*figure.member, after.*figure.member), simulated);
  }
  json.key("entry_odds").objects(feature_odds(before, after), [&](const ComparedOdds& odds) {
    const auto odds_of = [](const std::optional<Figure>& chance) {
      return chance && chance->value > 0 ? std::optional(1 / chance->value) : std::nullopt;
    };
    json.field("mode", odds.mode);
    json.field("old", odds_of(odds.before));
    json.field("new", odds_of(odds.after));
  });
  for (const ChangeGroup& group : kChangeGroups) {
    if (group.kind == audit::Change::Kind::kLogic && !before.has_logic && !after.has_logic &&
        of_kind(changes, group.kind).empty())
      continue;
    json.key(group.key).objects(of_kind(changes, group.kind), [&](const audit::Change& change) {
      json.field("where", change.where);
      json.field("old", change.before.empty() ? std::nullopt : std::optional(change.before));
      json.field("new", change.after.empty() ? std::nullopt : std::optional(change.after));
    });
  }
  json.key("rules").objects(audit::rule_changes(before.rules, after.rules),
                            [&](const auto& change) { write_rule_change(json, change, simulated); });
  return json.finish();
}

}  // namespace reelmath::report
