#include "exact/pruning.hpp"

#include <algorithm>
#include <numeric>

namespace reelmath {
namespace {

/// A graph this small is quick enough whole, and then keeps even its rarest wins.
constexpr std::size_t kFewNodes = 100;

std::vector<bool> rare_nodes(const FeatureGraph& graph, const std::vector<double>& visits, double allowance) {
  std::vector<int> rarest_first(visits.size());
  std::iota(rarest_first.begin(), rarest_first.end(), 0);
  std::ranges::stable_sort(rarest_first, {}, [&](int node) { return visits[node]; });
  std::vector<bool> rare(visits.size());
  for (const int node : rarest_first) rare[node] = visits.size() > kFewNodes && (allowance -= visits[node]) > 0;
  // The first spin keeps all its branches, so that the chance of a feature stays whole.
  for (const FeatureGraph::Branch& branch : graph.nodes[FeatureGraph::kRound].branches) {
    for (const FeatureGraph::Child& child : branch.children) rare[child.node] = false;
  }
  return rare;
}

}  // namespace

FeatureGraph without_rare_nodes(const FeatureGraph& graph, const std::vector<double>& visits, double allowance) {
  const std::vector<bool> rare = rare_nodes(graph, visits, allowance);
  FeatureGraph pruned{.nodes = graph.nodes, .wins = graph.wins};
  for (std::size_t index = 0; index < rare.size(); ++index) {
    FeatureGraph::Node& node = pruned.nodes[index];
    if (rare[index]) node = {node.mode};
    std::erase_if(node.branches, [&](const FeatureGraph::Branch& branch) {
      return std::ranges::any_of(branch.children, [&](const FeatureGraph::Child& child) { return rare[child.node]; });
    });
  }
  pruned.find_components();
  return pruned;
}

}  // namespace reelmath
