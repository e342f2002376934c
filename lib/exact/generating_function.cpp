#include "exact/generating_function.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace reelmath {
namespace {

using Values = GeneratingFunction::Values;
constexpr int kPoints = GeneratingFunction::kPoints;
constexpr double kStepsPerProduct = kPoints / 8.0;

/// Inlined, GCC takes the arrays apart into scalars, and uses no vector instruction.
[[gnu::noinline]] void multiply(Values& __restrict product, const Values& __restrict by) {
  for (int i = 0; i < kPoints; ++i) {
    const double real = product.real[i] * by.real[i] - product.imaginary[i] * by.imaginary[i];
    product.imaginary[i] = product.real[i] * by.imaginary[i] + product.imaginary[i] * by.real[i];
    product.real[i] = real;
  }
}

void multiply_by_power(Values& product, const Values& base, int exponent) {
  if (exponent % 2 == 1) multiply(product, base);
  if (exponent < 2) return;
  Values square = base;
  multiply(square, base);
  multiply_by_power(product, square, exponent / 2);
}

/// Whether the point changed by more than rounding. One that has overflowed cannot change any more.
bool has_moved(const Values& before, const Values& after, int point) {
  const double change =
      std::abs(after.real[point] - before.real[point]) + std::abs(after.imaginary[point] - before.imaginary[point]);
  return change > 1e-15 * std::max(1.0, std::abs(before.real[point]));
}

bool counts_for_features(int node, const FeatureGraph::Branch& branch) {
  return node != FeatureGraph::kRound || !branch.children.empty();
}

double largest_feature_win(const FeatureGraph& graph) {
  std::vector<double> largest(graph.nodes.size());
  for (const Component& component : graph.components) {
    const int node = component.nodes.front();
    if (component.is_cyclic || !graph.nodes[node].is_followed) return HUGE_VAL;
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

GeneratingFunction::GeneratingFunction(const FeatureGraph& graph) : graph_(graph), values_(graph.nodes.size()) {
  for (Values& values : values_) values.real.fill(1);
  std::set<int> needed;
  for (const Component& component : graph.components) {
    double& steps = steps_.emplace_back();
    for (const int node : component.nodes) {
      for (const FeatureGraph::Branch& branch : graph.nodes[node].branches) {
        if (counts_for_features(node, branch)) needed.insert(branch.wins);
        steps += kStepsPerProduct;
        for (const FeatureGraph::Child& child : branch.children)
          steps += kStepsPerProduct * (1 + 1.5 * std::log2(child.count));
      }
    }
  }
  needed_wins_.assign(needed.begin(), needed.end());
}

double GeneratingFunction::usual_steps() const {
  constexpr double kUsualPasses = 10;
  double steps = 0;
  for (std::size_t i = 0; i < steps_.size(); ++i)
    steps += steps_[i] * (graph_.components[i].is_cyclic ? kUsualPasses : 1);
  return steps;
}

Values GeneratingFunction::of_node(int node, std::span<const Values> wins) const {
  Values sum;
  for (const FeatureGraph::Branch& branch : graph_.nodes[node].branches) {
    if (!counts_for_features(node, branch)) continue;
    Values term = wins[branch.wins];
    for (const auto [child, count] : branch.children) multiply_by_power(term, values_[child], count);
    for (int i = 0; i < kPoints; ++i) {
      sum.real[i] += term.real[i];
      sum.imaginary[i] += term.imaginary[i];
    }
  }
  return sum;
}

bool GeneratingFunction::update(int node, std::span<const Values> wins, bool is_cyclic, bool is_last_pass) {
  const Values before = std::exchange(values_[node], of_node(node, wins));
  bool moved = false;
  for (int point = 0; is_cyclic && point < kPoints; ++point) {
    if (!has_moved(before, values_[node], point)) continue;
    moved = true;
    if (is_last_pass) values_[node].real[point] = HUGE_VAL;
  }
  return moved;
}

Values GeneratingFunction::of_features(std::span<const Values> wins, int most_passes, Budget& budget) {
  double steps = 0;
  for (std::size_t index = 0; index < steps_.size(); ++index) {
    const Component& component = graph_.components[index];
    if (!graph_.nodes[component.nodes.front()].is_followed) continue;
    // From 0, pass n gives the rounds that end within n generations, so it tends to the right one of the solutions.
    for (const int node : component.nodes) values_[node] = {};
    bool moved = true;
    for (int pass = 0; std::exchange(moved, false) && pass < most_passes; ++pass) {
      for (const int node : component.nodes)
        moved = update(node, wins, component.is_cyclic, pass + 1 == most_passes) || moved;
      steps += steps_[index];
    }
  }
  budget.spend(steps, "adding up the features' wins");
  return values_[FeatureGraph::kRound];
}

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
