#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/check/findings.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace reelmath::report {
namespace {

/// Of the rows that pass a cross-check, only the closest calls are shown.
constexpr std::size_t kClosestCallsShown = 5;

Value verdict_value(const Verdict& ok) {
  if (!ok) return Value("undecided").in(Tone::kStrong);
  return *ok ? Value("ok").in(Tone::kGood) : Value("FAILED").in(Tone::kBad);
}

Section lint_section(const audit::Findings& findings) {
  Section section{"Lint"};
  Table table;
  for (const std::string& warning : findings.warnings) table.rows.push_back({"warning: " + warning});
  section.add(table);
  if (findings.warnings.empty()) section.note("No warnings.", Tone::kPlain);
  return section;
}

std::string describe_claim(const audit::Claim& claim) {
  const audit::Subject& subject = claim.subject;
  return fmt::format("Row {}: {}{}{} ({})", claim.row, subject.figure_name(),
                     subject.is_about_rule() ? " of " + subject.rule_name() : "",
                     subject.mode ? " in mode " + *subject.mode : "",
                     describe_settings(claim.choice.settings, claim.choice.variant));
}

Section claims_section(const std::vector<audit::CheckedClaim>& claims) {
  Section section{"Claims"};
  if (claims.empty()) return section;
  Table undecided{"Undecided", {"Claim", "Claimed", "What is known"}};
  for (const audit::CheckedClaim& checked : claims) {
    const audit::Claim& claim = checked.claim;
    if (!checked.ok) {
      undecided.rows.push_back(
          {describe_claim(claim), claim.text, checked.actual ? checked.actual_text : checked.hint});
    } else if (!*checked.ok) {
      section.add(
          Table{.title = describe_claim(claim) + " is wrong",
                .rows = {{"claimed", Value(claim.text).in(Tone::kBad)},
                         {"actual", Value(checked.actual_text).in(Tone::kGood)},
                         {"cause", checked.hint.empty() ? "No common mistake gives this value." : checked.hint}}});
    }
  }
  section.add(undecided);
  const auto count = [&](Verdict verdict) { return std::ranges::count(claims, verdict, &audit::CheckedClaim::ok); };
  section.note(fmt::format("{}: {} right, {} wrong{}.", counted(claims.size(), "claim"), count(true), count(false),
                           count(std::nullopt) > 0 ? fmt::format(", {} undecided", count(std::nullopt)) : ""),
               Tone::kPlain);
  return section;
}

std::string describe_limited(const audit::CheckedLimit& checked) {
  if (!checked.actual) return checked.doubt.empty() ? "none" : checked.doubt;
  const auto text = [&](double number) {
    if (!checked.limit.is_on_odds()) return percent(number).text;
    return (number < 1e15 ? fixed(number, 0).text : fmt::format("{:.3e}", number)) + " to 1";
  };
  const Estimate& actual = *checked.actual;
  if (!checked.limit.is_on_odds() && !std::isfinite(actual.high)) return "at least " + text(actual.low);
  if (checked.limit.is_on_odds() && !std::isfinite(actual.high)) {
    if (actual.low <= 0) return "not seen, and perhaps impossible";
    return (checked.is_simulated ? "simulated, " : "") + ("rarer than " + text(actual.low));
  }
  return actual.is_exact() ? text(actual.value) : fmt::format("simulated {} … {}", text(actual.low), text(actual.high));
}

Section limits_section(const std::vector<audit::CheckedLimit>& limits) {
  Section section{"Limits"};
  for (std::size_t first = 0, i = 0; first < limits.size(); first = i) {
    const audit::LegalLimit& profile = limits[first].limit;
    Table table{profile.jurisdiction + (profile.source.empty() ? "" : ": " + profile.source),
                {"Limit", "", "Worst", "At", "Wagers that fail"}};
    for (; i < limits.size() && limits[i].limit.jurisdiction == profile.jurisdiction &&
           limits[i].limit.source == profile.source;
         ++i) {
      const audit::CheckedLimit& checked = limits[i];
      table.rows.push_back({checked.limit.describe(), verdict_value(checked.ok), describe_limited(checked),
                            describe_settings(checked.worst.settings, checked.worst.variant) +
                                (checked.win.empty() ? "" : "; " + checked.win),
                            checked.failed > 0 ? fmt::format("{} of {}", checked.failed, checked.tested) : ""});
    }
    section.add(table);
  }
  if (!limits.empty()) section.note("These limits are a design aid, not a certification.");
  return section;
}

Section field_section(const audit::FieldTest& test) {
  Section section{"Field data"};
  const std::string level = fmt::format("{:g}%", 100 * test.confidence);
  section.add(Table{.rows = {{"Rounds", whole(test.rounds)},
                             {"Observed return", percent(test.observed)},
                             {test.expected.std_error ? "Simulated RTP" : "RTP", percent(test.expected)},
                             {"Lower " + level + " limit", percent(test.low)},
                             {"Upper " + level + " limit", percent(test.high)},
                             {"p-value", fixed(test.p_value, 4)}}});
  if (test.ok) {
    section.note(*test.ok ? "The return is in tolerance." : "The return is out of tolerance.",
                 *test.ok ? Tone::kGood : Tone::kBad);
  } else {
    section.note("Undecided: the return is so near a limit that the error of the simulated RTP matters.",
                 Tone::kStrong);
  }
  section.note(
      "The limits are those of the real distribution of that many rounds, which is lopsided while they are few.");
  return section;
}

Section cross_section(const audit::CrossCheck& check) {
  std::vector<audit::CrossCheck::Row> rows = check.rows;
  std::ranges::stable_sort(rows, {}, &audit::CrossCheck::Row::p_value);
  Table table{"The rows that agree least", {"Row", "Mode", "Expected hits", "Simulated hits", "p-value", ""}};
  for (const audit::CrossCheck::Row& row : rows) {
    if (check.passes(row) && table.rows.size() >= kClosestCallsShown) break;
    table.rows.push_back({row.name, row.mode, fixed(row.expected, 1), fixed(row.observed, 0), fixed(row.p_value, 6),
                          verdict_value(check.passes(row))});
  }
  Section section{"Two methods"};
  section.add(table);
  section.note(
      fmt::format("The simulation ({}, seed {}) {} with the exact figures. Each of the {} needs a p-value of at least "
                  "{:.2g}. The RTP is {} exactly, and {} simulated.",
                  counted(check.rounds, "round"), check.seed, check.ok() ? "agrees" : "does not agree",
                  counted(rows.size(), "row"), check.threshold(), percent(check.exact_rtp).text,
                  describe_value(percent(check.simulated_rtp))),
      Tone::kPlain);
  return section;
}

}  // namespace

Document findings_document(const Game& game, const audit::Findings& findings) {
  const std::vector<std::string>& set = game.settings().set;
  Document document{game.machine().name, set.empty() ? "" : "set " + joined(set, ", set ")};
  document.add(lint_section(findings));
  document.add(claims_section(findings.claims));
  document.add(limits_section(findings.limits));
  if (findings.field) document.add(field_section(*findings.field));
  if (findings.cross) document.add(cross_section(*findings.cross));

  Section outcome;
  if (findings.ok() == false) {
    outcome.note("The check failed.", Tone::kBad);
  } else if (!findings.ok()) {
    const bool has_doubts =
        std::ranges::any_of(findings.limits, [](const auto& checked) { return !checked.doubt.empty(); });
    outcome.note(std::string("The check is undecided, which is no pass, though nothing failed. ") +
                     (has_doubts ? "A limit that has a reason in place of a figure must be judged by hand."
                                 : "More --rounds, or --exact, may decide them."),
                 Tone::kStrong);
  } else {
    outcome.note(findings.warnings.empty()
                     ? "The check passed."
                     : "The check passed, with " + counted(findings.warnings.size(), "warning") + ".",
                 Tone::kGood);
  }
  document.add(outcome);
  return document;
}

}  // namespace reelmath::report
