#include "audit/figure_cache.hpp"

#include <algorithm>

namespace reelmath::audit {

const Machine& FigureCache::machine(const std::optional<std::string>& variant) {
  if (!machines_.contains(variant)) machines_.emplace(variant, catalogue_.machine(variant));
  return machines_.at(variant);
}

const Result& FigureCache::figures(const Game& game) {
  const std::tuple key{game.machine().variant, game.settings().lines, game.settings().coins, game.settings().bet};
  if (!results_.contains(key)) results_.emplace(key, calculator_.figures(game));
  return results_.at(key);
}

bool FigureCache::has_simulated() const {
  return std::ranges::any_of(results_, [](const auto& entry) { return !entry.second.is_exact(); });
}

std::vector<std::optional<std::string>> bets_of(const Machine& machine) {
  std::vector<std::optional<std::string>> names(1);
  for (const Bet& bet : machine.bets) names.emplace_back(bet.name);
  return names;
}

}  // namespace reelmath::audit
