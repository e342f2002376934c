#include "solve/figure_cache.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "machine/names.hpp"
#include "machine/policy.hpp"
#include "solve/what_if.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath {

const Machine& FigureCache::machine(const std::optional<std::string>& variant) {
  if (!machines_.contains(variant)) machines_.emplace(variant, catalogue_.machine(variant));
  return machines_.at(variant);
}

FigureCache::Key FigureCache::key_of(const GameChoice& choice, const Part& part) {
  const Settings& settings = choice.settings;
  return {choice.variant, settings.lines, settings.coins, settings.bet, settings.choose, part};
}

Game FigureCache::game(const GameChoice& choice) {
  const Game plain(machine(choice.variant), choice.settings);
  const Key key = key_of(plain, {});
  if (!games_.contains(key)) games_.emplace(key, with_policy(plain, calculator_.control()));
  return games_.at(key);
}

bool FigureCache::can_solve(const GameChoice& choice) {
  const Game solved = game(choice);
  return solved.policy() == nullptr || solved.policy()->obstacle.empty();
}

const Result& FigureCache::figures(const Game& game, const Part& part) {
  const Key key = key_of(game, part);
  if (!entries_.contains(key)) {
    const Game played =
        part.one_spin_of ? one_spin(game, game.mode(mode_named(game.machine(), *part.one_spin_of))) : game;
    entries_.emplace(key, calculator_.solve(played, part.with_distribution));
  }
  return entries_.at(key).result;
}

bool FigureCache::has_simulated() const {
  return std::ranges::any_of(entries_, [](const auto& entry) { return !entry.second.result.is_exact(); });
}

void FigureCache::want_more_rounds(const Game& game, const Part& part) {
  if (!figures(game, part).is_exact()) too_rough_.insert(key_of(game, part));
}

bool FigureCache::play_on() {
  const std::set<Key> keys = std::exchange(too_rough_, {});
  if (keys.empty() || spare_rounds_ < keys.size()) return false;
  calculator_.control().note(
      fmt::format("some tests are undecided, so the simulation goes on, for at most {} more; --rounds sets its length",
                  counted(kRoundsToDecide, "round")));
  const std::uint64_t share = spare_rounds_ / keys.size();
  for (const Key& key : keys) {
    auto& [result, run] = entries_.at(key);
    const std::uint64_t more = std::min(share, result.sampling->rounds);
    result = run->play_to(result.sampling->rounds + more);
    spare_rounds_ -= more;
  }
  return true;
}

std::vector<std::optional<std::string>> bets_of(const Machine& machine) {
  std::vector<std::optional<std::string>> names(1);
  for (const Bet& bet : machine.bets) names.emplace_back(bet.name);
  return names;
}

}  // namespace reelmath
