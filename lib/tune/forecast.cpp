#include "tune/forecast.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace reelmath::tune {
namespace {

constexpr std::size_t kPairsWeighed = 150'000;
constexpr std::size_t kTriplesWeighed = 150'000;
constexpr std::size_t kRankedForEachPlan = 100;

}  // namespace

Forecast::Forecast(std::vector<Aim> aims) : aims_(std::move(aims)) {
  for (Aim& aim : aims_) {
    if (aim.is_return) price_of_a_move_ = std::min(price_of_a_move_, 2 * aim.half() / aim.scale);
    aim = aim.drawn_in(aim.is_return ? aim.scale / 4 : aim.unit() / 3);
  }
}

void Forecast::learn(const Design& design, const Move& probe, const Figures& before, const Figures& after) {
  const double dilution =
      1 + static_cast<double>(design[probe.dial].weights.total()) / static_cast<double>(probe.amount);
  Figures& worth = worths_[{probe.dial, *probe.to}] = after;
  for (std::size_t i = 0; i < worth.size(); ++i) worth[i] = (after[i] - before[i]) * dilution;
}

Figures Forecast::effect(const Design& design, const Move& move) const {
  const auto amount = static_cast<double>(move.amount);
  const double total =
      static_cast<double>(design[move.dial].weights.total()) + (move.to ? amount : 0) - (move.from ? amount : 0);
  Figures effect(aims_.size());
  for (const auto& [symbol, share] : {std::pair(move.to, amount / total), std::pair(move.from, -amount / total)}) {
    const auto worth = symbol ? worths_.find({move.dial, *symbol}) : worths_.end();
    for (std::size_t i = 0; worth != worths_.end() && i < effect.size(); ++i) effect[i] += share * worth->second[i];
  }
  return effect;
}

double Forecast::distance_after(const Figures& figures, const Figures& effect) const {
  double sum = 0;
  for (std::size_t i = 0; i < aims_.size(); ++i) sum += aims_[i].miss(figures[i] + effect[i]);
  return sum;
}

/// Large moves that cancel each other are the hardest to predict, and change the game the most.
double Forecast::price_of(const Figures& effect) const {
  constexpr double kPriceOfSize = 0.004;
  double size = 0;
  for (std::size_t i = 0; i < aims_.size(); ++i)
    size = std::max(size, aims_[i].is_return ? std::abs(effect[i]) / aims_[i].scale : 0);
  return price_of_a_move_ + kPriceOfSize * size;
}

std::vector<Forecast::Plan> Forecast::best_plans(const Design& design, const Figures& figures,
                                                 const std::vector<Move>& moves, std::size_t count,
                                                 Random& random) const {
  std::vector<Figures> effects;
  effects.reserve(moves.size());
  std::vector<double> prices;
  prices.reserve(moves.size());
  for (const Move& move : moves) prices.push_back(price_of(effects.emplace_back(effect(design, move))));
  const std::size_t none = moves.size();
  std::vector<std::pair<double, std::array<std::size_t, 3>>> ranked;
  Figures sum(aims_.size());
  const auto weigh = [&](std::array<std::size_t, 3> parts) {
    std::ranges::sort(parts);
    std::ranges::fill(sum, 0);
    double price = 0;
    for (const std::size_t part : parts) {
      if (part == none) break;
      for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += effects[part][i];
      price += prices[part];
    }
    ranked.emplace_back(distance_after(figures, sum) + price, parts);
  };
  const bool all_pairs = none * none / 2 <= kPairsWeighed;
  for (std::size_t first = 0; first < none; ++first) {
    weigh({first, none, none});
    for (std::size_t second = first; all_pairs && second < none; ++second) weigh({first, second, none});
  }
  for (std::size_t i = 0; !all_pairs && i < kPairsWeighed; ++i) weigh({random() % none, random() % none, none});
  for (std::size_t i = 0; i < std::min(kTriplesWeighed, none * none * none); ++i)
    weigh({random() % none, random() % none, random() % none});

  const auto end = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(kRankedForEachPlan * count, ranked.size()));
  std::partial_sort(ranked.begin(), end, ranked.end());
  // Plans of one score are nearly always the same plan, or its like on a reel that is alike.
  const auto scores_alike = [](const auto& a, const auto& b) { return std::abs(a.first - b.first) < 1e-11; };
  ranked.erase(std::unique(ranked.begin(), end, scores_alike), ranked.end());
  ranked.resize(std::min(count, ranked.size()));
  std::vector<Plan> plans;
  for (const auto& [score, parts] : ranked) {
    Plan& plan = plans.emplace_back();
    for (const std::size_t part : parts) {
      if (part != none) plan.push_back(moves[part]);
    }
  }
  return plans;
}

}  // namespace reelmath::tune
