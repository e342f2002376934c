#include "exact/components.hpp"

#include <algorithm>

namespace reelmath {
namespace {

/// Appends the unseen nodes that `root` leads to, each after its successors. Chains can be too long for recursion.
void add_in_post_order(const std::vector<std::vector<int>>& successors, int root, std::vector<bool>& seen,
                       std::vector<int>& order) {
  if (seen[root]) return;
  seen[root] = true;
  for (std::vector<std::pair<int, std::size_t>> path{{root, 0}}; !path.empty();) {
    auto& [node, tried] = path.back();
    if (tried == successors[node].size()) {
      order.push_back(node);
      path.pop_back();
    } else if (const int next = successors[node][tried++]; !seen[next]) {
      seen[next] = true;
      path.emplace_back(next, 0);
    }
  }
}

}  // namespace

/// Kosaraju's algorithm.
std::vector<Component> components_of(const std::vector<std::vector<int>>& successors) {
  const auto count = static_cast<int>(successors.size());
  std::vector<std::vector<int>> predecessors(count);
  for (int node = 0; node < count; ++node) {
    for (const int next : successors[node]) predecessors[next].push_back(node);
  }
  std::vector<bool> seen(count);
  std::vector<int> order;
  for (int node = 0; node < count; ++node) add_in_post_order(predecessors, node, seen, order);

  seen.assign(count, false);
  std::vector<Component> components;
  std::ranges::reverse(order);
  for (const int root : order) {
    if (seen[root]) continue;
    Component& component = components.emplace_back();
    add_in_post_order(successors, root, seen, component.nodes);
    component.is_cyclic = component.nodes.size() > 1 || std::ranges::count(successors[root], root) > 0;
  }
  return components;
}

}  // namespace reelmath
