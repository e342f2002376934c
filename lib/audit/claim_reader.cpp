#include <fmt/format.h>

#include <algorithm>

#include "audit/claim.hpp"
#include "audit/named_columns.hpp"
#include "stats/pay_entries.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "support/wording.hpp"

namespace reelmath::audit {
namespace {

constexpr std::size_t kMostClaimErrors = 20;

/// The name that was typed, or else the only one that differs from it just in case, spacing and escapes.
std::optional<std::string> matching_name(std::string_view typed, const std::vector<std::string>& names) {
  if (std::ranges::find(names, typed) != names.end()) return std::string(typed);
  std::optional<std::string> found;
  for (const std::string& name : names) {
    if (folded(printable(name)) != folded(printable(typed))) continue;
    if (found && found != name) return std::nullopt;
    found = name;
  }
  return found;
}

std::vector<std::string> names_in(const auto& items) {
  std::vector<std::string> names(items.size());
  std::ranges::transform(items, names.begin(), [](const auto& item) { return item.name; });
  return names;
}

/// "Total", "Totals:", "Grand total", "Total hits", "Sum".
bool is_total_label(std::string_view text) {
  std::string word = folded(text);
  if (word.ends_with(':')) word.pop_back();
  return word.starts_with("total") || word.ends_with("total") || word.ends_with("totals") || word == "sum";
}

/// Splits "Steak x5" into its name and count.
std::pair<std::string, std::optional<int>> split_count(std::string_view text) {
  const std::size_t digits = text.find_last_not_of("0123456789") + 1;
  const std::optional<std::uint64_t> count = parse_count(text.substr(digits));
  const std::string_view name = without_padding(text.substr(0, digits));
  for (const std::string_view times : {"x", "X", "×"}) {
    if (!count || *count > limits::kStops || !name.ends_with(times)) continue;
    return {std::string(without_padding(name.substr(0, name.size() - times.size()))), static_cast<int>(*count)};
  }
  return {std::string(text), std::nullopt};
}

class ClaimReader {
 public:
  ClaimReader(const NamedColumns& table, int row, FigureCache& cache) : table_(table), row_(row), cache_(cache) {}

  Claim read(const GameChoice& defaults, const DecimalEvidence& evidence) const {
    Claim claim{.row = row_ + 1, .choice = read_choice(defaults), .text = table_.text(row_, "value")};
    claim.subject = read_subject(game_of(claim.choice));
    const FigureKind figure = claim.subject.figure;
    const bool whole = figure == FigureKind::kCycle || figure == FigureKind::kHits;
    const bool large = figure == FigureKind::kPay || claim.subject.is_odds();
    const Magnitude fractional = large ? Magnitude::kAny : Magnitude::kSmall;
    const CellAddress address = table_.address(row_, "value");
    const PrintedValue value =
        read_printed_value(table_.sheet(), address, evidence, whole ? Magnitude::kWhole : fractional);
    claim.value = value.number;
    claim.range = value.range;
    if (table_.sheet().at(address).kind == SheetCell::Kind::kNumber)
      claim.text = claim.value.print(claim.value.number, 0);
    if ((whole || figure == FigureKind::kPay) && (claim.value.percent || claim.value.one_in)) {
      table_.fail(row_, "value",
                  fmt::format("{} is a plain number, not {}", claim.subject.figure_name(), in_quotes(claim.text)));
    }
    return claim;
  }

 private:
  /// PAR sheets end their tables with a total, which would otherwise be taken for a misspelt name.
  void refuse_total(const std::string& column) const {
    if (!is_total_label(table_.text(row_, column))) return;
    table_.fail(row_, column,
                "a row of totals is not a claim: delete it, or claim the whole game's figure as rtp or "
                "hit_frequency, with no rule");
  }

  std::string known_name(const std::string& column, const std::string& typed,
                         const std::vector<std::string>& names) const {
    if (const auto name = matching_name(typed, names)) return *name;
    refuse_total(column);
    table_.fail(row_, column, unknown_name(column, typed, names));
  }

  std::optional<std::string> optional_name(const std::string& column, const std::vector<std::string>& names) const {
    const std::string typed = table_.text(row_, column);
    return typed.empty() ? std::nullopt : std::optional(known_name(column, typed, names));
  }

  std::optional<int> optional_count(const std::string& column) const {
    const std::string typed = table_.text(row_, column);
    if (typed.empty()) return std::nullopt;
    const auto count = parse_count(table_.sheet().number_in({typed}).value_or(typed));
    if (!count || *count > limits::kStops) {
      refuse_total(column);
      table_.fail(row_, column, fmt::format("expected a whole number of {}, not {}", column, in_quotes(typed)));
    }
    return static_cast<int>(*count);
  }

  GameChoice read_choice(GameChoice choice) const {
    if (auto variant = optional_name("variant", cache_.machine(choice.variant).variants)) choice.variant = variant;
    if (auto bet = optional_name("bet", names_in(cache_.machine(choice.variant).bets))) choice.settings.bet = bet;
    if (const auto lines = optional_count("lines")) choice.settings.lines = lines;
    choice.settings.coins = optional_count("coins").value_or(choice.settings.coins);
    return choice;
  }

  Game game_of(const GameChoice& choice) const {
    try {
      return cache_.game(choice);
    } catch (const InputError& error) {
      const int coins = choice.settings.coins;
      table_.fail(row_, coins < 1 || coins > cache_.machine(choice.variant).max_coins ? "coins" : "lines",
                  error.what());
    }
  }

  void check_mode(const Subject& subject, const Game& game) const {
    if ((subject.figure == FigureKind::kEntryOdds || subject.figure == FigureKind::kShare) && !subject.mode) {
      table_.fail(row_, "mode", fmt::format("{} needs a mode, in the column \"mode\"", subject.figure_name()));
    }
    if (subject.figure != FigureKind::kMaxWinOdds) return;
    if (subject.mode) table_.fail(row_, "mode", "max_win_odds is about a whole round, and takes no mode");
    if (!game.cap()) table_.fail(row_, "figure", "max_win_odds needs a machine with a max_win");
  }

  Subject read_subject(const Game& game) const {
    if (table_.text(row_, "figure").empty()) {
      refuse_total("rule");
      table_.fail(row_, "figure",
                  "expected a figure, found an empty cell; the figures are " + list_of(kFigureNames, "and"));
    }
    const std::string figure =
        known_name("figure", table_.text(row_, "figure"), {kFigureNames.begin(), kFigureNames.end()});
    Subject subject{static_cast<FigureKind>(std::ranges::find(kFigureNames, figure) - kFigureNames.begin()),
                    optional_name("mode", names_in(game.modes()))};
    check_mode(subject, game);
    const Mode& mode =
        subject.mode ? *std::ranges::find(game.modes(), *subject.mode, &Mode::name) : game.machine().base();
    const std::string rule = table_.text(row_, "rule");
    if (subject.is_about_rule() == rule.empty()) {
      table_.fail(row_, "rule",
                  figure + (rule.empty() ? " needs a rule"
                                         : " is about a whole round, and takes no rule; a "
                                           "rule has pay, hits, probability, one_in and return"));
    }
    if (subject.is_about_rule() && !read_entry(subject, rule, game, mode)) read_rule(subject, rule, mode);
    return subject;
  }

  /// Takes "CAKE x12+", as reelmath's own tables name a row.
  static bool read_entry(Subject& subject, const std::string& typed, const Game& game, const Mode& mode) {
    const auto unspaced = [](std::string_view text) { return joined(split(lower_case(text), ' '), ""); };
    for (const Prize& prize : game.prizes()) {
      const std::string entry = &game.mode(prize.mode) == &mode ? entry_name(game, prize) : "";
      if (entry.empty() || unspaced(game.rule_of(prize).name + "x" + entry) != unspaced(typed)) continue;
      subject.rule = game.rule_of(prize).name;
      subject.entry = entry;
      return true;
    }
    return false;
  }

  void read_rule(Subject& subject, const std::string& typed, const Mode& mode) const {
    const std::vector<std::string> names = names_in(mode.rules);
    subject.rule = typed;
    if (!matching_name(typed, names)) std::tie(subject.rule, subject.count) = split_count(typed);
    subject.rule = known_name("rule", subject.rule, names);

    std::size_t entries = 0;
    bool has_count = !subject.count;
    for (const Rule& rule : mode.rules) {
      if (rule.name != subject.rule) continue;
      entries = std::max(entries, rule.pays.entries.size());
      if (has_count || rule.kind == RuleKind::kPattern) continue;
      has_count = rule.pays.find(*subject.count) != nullptr || rule.awards.find(*subject.count) != nullptr;
    }
    if (!has_count) {
      table_.fail(row_, "rule",
                  fmt::format("unknown rule {}: {} has no entry for a count of {}", in_quotes(typed),
                              in_quotes(subject.rule), *subject.count));
    }
    if (subject.figure == FigureKind::kPay && !subject.count && entries > 1) {
      table_.fail(row_, "rule",
                  fmt::format("{} has several pays; name one, as in {}", in_quotes(typed), in_quotes(typed + " x3")));
    }
  }

  const NamedColumns& table_;
  int row_;
  FigureCache& cache_;
};

std::vector<NamedColumns> claim_tables(const std::vector<Sheet>& sheets, std::vector<std::string>& warnings) {
  return NamedColumns::find(sheets, {"figure", "value"}, {"rule", "coins", "lines", "mode", "variant", "bet", "cell"},
                            warnings);
}

}  // namespace

std::vector<std::string> missing_variants(const std::vector<Sheet>& sheets, const Machine& machine) {
  std::vector<std::string> names = machine.variants;
  std::vector<std::string> warnings;  // `read_claims` gives the same
  for (const NamedColumns& table : claim_tables(sheets, warnings)) {
    for (const int row : table.rows()) {
      const std::string typed = table.text(row, "variant");
      if (!typed.empty() && !matching_name(typed, names)) names.push_back(typed);
    }
  }
  return {names.begin() + std::ssize(machine.variants), names.end()};
}

std::vector<Claim> read_claims(const std::vector<Sheet>& sheets, FigureCache& cache, const GameChoice& defaults,
                               std::vector<std::string>& warnings) {
  std::vector<Claim> claims;
  std::vector<std::string> errors;
  for (const NamedColumns& table : claim_tables(sheets, warnings)) {
    DecimalEvidence evidence;
    for (const int row : table.rows()) evidence.add(table.sheet().at(table.address(row, "value")));
    for (const int row : table.rows()) {
      try {
        if (errors.size() < kMostClaimErrors) claims.push_back(ClaimReader(table, row, cache).read(defaults, evidence));
      } catch (const InputError& error) {
        errors.emplace_back(error.what());
      }
    }
  }
  if (errors.size() == kMostClaimErrors) errors.emplace_back("Later rows were not read.");
  if (!errors.empty()) throw InputError(joined(errors, "\n"));
  if (claims.empty()) throw InputError(sheets.front().file + ": there are no claims under the header");
  return claims;
}

}  // namespace reelmath::audit
