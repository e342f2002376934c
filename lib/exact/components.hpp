#pragma once

#include <vector>

namespace reelmath {

/// Nodes that all lead to each other.
struct Component {
  std::vector<int> nodes;
  bool is_cyclic = false;
};

/// The strongly connected components of a directed graph, each after all that it leads to.
std::vector<Component> components_of(const std::vector<std::vector<int>>& successors);

}  // namespace reelmath
