#include "stake/construction.hpp"

#include <algorithm>

#include "par/top_award.hpp"
#include "stake/max_win.hpp"
#include "verify/vectors/explorer.hpp"

namespace reelmath::stake {
namespace {

using verify::Case;

constexpr int kSamplesOfFeature = 200;

/// A case, and the chance that a round has it.
using Wanted = std::pair<Case, double>;

/// The cap, or the largest win that has a part in the RTP's third decimal.
Credits largest_wanted(const Game& game, const Result& figures, std::optional<Credits> ceiling) {
  constexpr double kLeastReturn = 1e-5;
  Credits largest;
  for (const DistributionRow& row : figures.distribution.value().rows) {
    if (row.probability * row.win >= kLeastReturn * game.cost().to_double()) largest = win_of(game, row);
  }
  return game.cap().value_or(std::min(largest, ceiling.value_or(largest)));
}

/// The explorer climbs toward a cap, and a cap changes no draw.
Game capped_at(const Game& game, Credits win) {
  if (win == game.cap()) return game;
  Machine machine = game.machine();
  machine.max_win = game.to_fraction(win) / game.bet();
  Settings settings = game.settings();
  if (settings.lines == 0) settings.lines.reset();
  return Game(std::move(machine), settings);
}

std::vector<Wanted> missing_features(const Game& game, const Result& figures, const Findings& found) {
  std::vector<Wanted> missing;
  for (const Case& each : verify::cases_of(game)) {
    const ModeId mode(each.item);
    if (each.kind == Case::Kind::kEntry && mode != game.start().mode &&
        found.by_feature[mode].size() < kRoundsOfFeature && verify::why_impossible(game, each).empty())
      missing.emplace_back(each, figures.modes[each.item].entry_probability.value);
  }
  return missing;
}

/// Those that return most, among the prizes that the figures know to be won.
std::vector<Wanted> missing_prizes(const Game& game, const Result& figures, const Findings& found) {
  constexpr std::size_t kMostPrizes = 12;
  constexpr double kLeastReturn = 1e-9;
  std::vector<Wanted> missing;
  for (const Prize& prize : game.prizes()) {
    if (!found.was_won[prize.id] && figures.rules[prize.id.value()].rtp.value >= kLeastReturn) {
      missing.emplace_back(Case{Case::Kind::kPrize, prize.mode, prize.id.value()},
                           wins_per_round(game, figures, prize.id).value);
    }
  }
  std::ranges::stable_sort(missing, std::greater(),
                           [&](const Wanted& each) { return figures.rules[each.first.item].rtp.value; });
  missing.resize(std::min(missing.size(), kMostPrizes));
  return missing;
}

/// Follows a script until the feature begins, and plays the rest fairly.
verify::RoundScript played_on(const Game& game, const verify::RoundScript& way_in, ModeId feature, verify::Dice& dice) {
  const Script no_draws;
  verify::LoadedDice chance(game, dice);
  verify::RoundScript script;
  bool has_begun = false;
  for (verify::Standing standing(game, std::nullopt, Detail::kResults); !standing.has_ended();) {
    has_begun = has_begun || standing.mode() == feature;
    chance.load(has_begun ? no_draws : way_in.spins.at(script.spins.size()), {});
    standing.play(game, chance);
    script.spins.push_back(chance.drawn());
  }
  return script;
}

}  // namespace

std::vector<Constructed> construct_missing(const Game& game, const Payouts& payouts, const Result& figures,
                                           const Findings& found, const RunControl& control) {
  const Credits largest = largest_wanted(game, figures, found.ceiling);
  const bool lacks_largest = payouts.of(found.best.win) < payouts.of(largest);
  std::vector<Wanted> missing;
  if (lacks_largest) missing.emplace_back(Case{Case::Kind::kCap}, figures.cap ? figures.cap->probability.value : 0);
  std::ranges::copy(missing_prizes(game, figures, found), std::back_inserter(missing));
  std::ranges::copy(missing_features(game, figures, found), std::back_inserter(missing));
  if (missing.empty()) return {};

  std::vector<Case> cases;
  cases.reserve(missing.size());
  for (const Wanted& each : missing) cases.push_back(each.first);
  const Game explored = lacks_largest ? capped_at(game, largest) : game;
  verify::Explorer explorer(explored, cases, control);
  explorer.search();
  std::vector<Constructed> rounds;
  const auto add = [&](const std::string& name, const verify::RoundScript& script, double chance) {
    const Credits win = play_script(game, script, Detail::kResults).uncapped_win;
    if (!payouts.vanishes(win) && win <= found.ceiling.value_or(win)) rounds.push_back({name, script, win, chance});
  };
  verify::Dice dice;
  for (const auto& [wanted, chance] : missing) {
    const std::optional<verify::RoundScript> script = explorer.round_for(wanted);
    const std::string name = wanted.kind == Case::Kind::kCap ? "largest win" : name_of(game, wanted);
    if (script && wanted.kind != Case::Kind::kEntry) add(name, *script, chance);
    for (int i = 0; script && wanted.kind == Case::Kind::kEntry && i < kSamplesOfFeature; ++i)
      add(name, played_on(game, *script, ModeId(wanted.item), dice), chance / kSamplesOfFeature);
  }
  return rounds;
}

}  // namespace reelmath::stake
