#include "exact/tail_bound.hpp"

#include <algorithm>
#include <cmath>

#include "exact/generating_function.hpp"

namespace reelmath {
namespace {

double largest_feature_win(const FeatureGraph& graph) {
  std::vector<double> largest(graph.nodes.size());
  for (const Component& component : graph.components) {
    const int node = component.nodes.front();
    if (component.is_cyclic || graph.nodes[node].law == nullptr) return HUGE_VAL;
    for (const FeatureGraph::Branch& branch : graph.nodes[node].branches) {
      if (node == FeatureGraph::kRound && branch.children.empty()) continue;
      auto total = static_cast<double>(graph.wins[branch.wins].law->back().win.ticks());
      for (const auto [child, count] : branch.children) total += largest[child] * count;
      largest[node] = std::max(largest[node], total);
    }
  }
  return largest[FeatureGraph::kRound];
}

}  // namespace

TailBound::TailBound(const FeatureGraph& graph, Budget& budget) : largest_(largest_feature_win(graph)) {
  constexpr int kRungsAtOnce = GeneratingFunction::kPoints;
  constexpr int kMostPasses = 20'000;
  GeneratingFunction function(graph);
  double largest_spin = 1;
  for (const int index : function.needed_wins()) {
    largest_spin = std::max(largest_spin, static_cast<double>(graph.wins[index].law->back().win.ticks()));
  }
  // Tries t on a falling ladder, until enough rungs have a finite moment.
  std::vector<GeneratingFunction::Values> wins(graph.wins.size());
  for (int rung = 0; points_.size() < kRungsAtOnce / 2 && rung < 10 * kRungsAtOnce; rung += kRungsAtOnce) {
    const auto t_at = [&](int point) { return 64 / largest_spin * std::exp2(-0.5 * (rung + point)); };
    for (const int index : function.needed_wins()) {
      wins[index] = {};
      budget.spend(2.0 * kRungsAtOnce * static_cast<double>(graph.wins[index].law->size()),
                   "bounding the largest wins");
      for (int point = 0; point < kRungsAtOnce; ++point) {
        const double t = t_at(point);
        for (const auto& [win, probability] : *graph.wins[index].law) {
          wins[index].real[point] += probability * std::exp(t * static_cast<double>(win.ticks()));
        }
      }
    }
    const GeneratingFunction::Values moments = function.of_features(wins, kMostPasses, budget);
    for (int point = 0; point < kRungsAtOnce; ++point) {
      if (std::isfinite(moments.real[point])) points_.push_back({t_at(point), std::log(moments.real[point])});
    }
  }
}

double TailBound::reach(double probability) const {
  double ticks = largest_ + 1;
  for (const Point& point : points_) ticks = std::min(ticks, (point.log_moment - std::log(probability)) / point.t);
  return std::max(ticks, 1.0);
}

double TailBound::probability_from(double ticks) const {
  double probability = ticks > largest_ ? 0 : 1;
  for (const Point& point : points_) probability = std::min(probability, std::exp(point.log_moment - point.t * ticks));
  return probability;
}

}  // namespace reelmath
