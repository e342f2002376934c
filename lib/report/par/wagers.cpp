#include <algorithm>

#include "report/par/sections.hpp"
#include "report/wording.hpp"
#include "support/errors.hpp"

namespace reelmath::report {
namespace {

/// The variant at the settings played, or at its own defaults if it does not offer those.
Game comparable_game(const Machine& machine, const Settings& settings) {
  try {
    return playable_game(machine, settings);
  } catch (const InputError&) {
    std::vector<std::string> aim = settings.choose;
    std::erase_if(aim, [](const std::string& word) { return word.find('=') != std::string::npos; });
    return playable_game(machine, {.bet = settings.bet, .choose = aim});
  }
}

std::vector<Result> every_wager(const Catalogue& catalogue, const Solved& played, const Calculator& calculator) {
  std::vector<Result> results;
  for (const std::optional<std::string>& variant : versions_of(played.game.machine())) {
    const Machine machine = catalogue.machine(variant);
    Settings settings = played.game.settings();
    for (std::size_t bet = 0; bet <= machine.bets.size(); ++bet) {
      settings.bet = bet == 0 ? std::nullopt : std::optional(machine.bets[bet - 1].name);
      const bool is_played = variant == played.result.variant && settings.bet == played.result.settings.bet;
      results.push_back(is_played ? played.result : calculator.figures(comparable_game(machine, settings)));
    }
  }
  return results;
}

/// The modes that some wager enters in only some of its rounds.
std::vector<std::string> feature_names(const std::vector<Result>& results) {
  std::vector<std::string> names;
  for (const Result& result : results) {
    for (const ModeRow& mode : std::span(result.modes).subspan(1)) {
      if (mode.entry_probability.value > 0 && std::ranges::count(names, mode.name) == 0) names.push_back(mode.name);
    }
  }
  return names;
}

}  // namespace

Value odds_of(const Result& result, const Figure& chance, double bound) {
  if (chance.value > 0) return one_in(chance);
  if (bound > 0) return rarer_than(bound);
  return result.is_exact() ? "never" : "not seen";
}

Section wagers_section(const Catalogue& catalogue, const Solved& played, const Calculator& calculator) {
  const std::vector<Result> results = every_wager(catalogue, played, calculator);
  const bool has_variants = !played.game.machine().variants.empty();
  const bool has_bets =
      std::ranges::any_of(results, [](const Result& result) { return result.settings.bet.has_value(); });
  Section section{has_variants ? (has_bets ? "Variants and bets" : "Variants") : "Bets"};
  if (results.size() == 1) return section;
  const std::vector<std::string> features = feature_names(results);
  Table table{
      .header = {"Variant", "Bet", "Played as", "RTP", "Hold", "Hit frequency", "Standard deviation", "Cost, credits"}};
  for (const std::string& name : features) table.header.push_back(name + ", 1 round in");
  table.header.insert(table.header.end(), {"Max win, 1 round in", "Method"});
  for (const Result& result : results) {
    const bool is_played = result.variant == played.result.variant && result.settings.bet == played.result.settings.bet;
    const Tone tone = is_played ? Tone::kStrong : Tone::kPlain;
    Settings stake = result.settings;
    stake.bet.reset();
    stake.set.clear();
    std::vector<Value> row{Value(has_variants ? result.variant.value_or("(none)") : "").in(tone),
                           Value(has_bets ? result.settings.bet.value_or("(plain)") : "").in(tone),
                           describe_settings(stake, {}),
                           percent(result.rtp),
                           result.is_exact() ? percent(result.rtp.complement()) : "",
                           percent(result.hit_frequency),
                           fixed(result.std_dev, 4),
                           amount(result.cost)};
    for (const std::string& name : features) {
      const auto mode = std::ranges::find(result.modes, name, &ModeRow::name);
      row.push_back(mode == result.modes.end() ? Value() : odds_of(result, mode->entry_probability, 0));
    }
    row.push_back(result.cap ? odds_of(result, result.cap->probability, result.cap->rarer_than) : Value());
    row.emplace_back(describe_method(result));
    table.rows.push_back(std::move(row));
  }
  section.add(table);
  if (has_bets) section.note("A bet's RTP and standard deviation are over its own cost.");
  return section;
}

}  // namespace reelmath::report
