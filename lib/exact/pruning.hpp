#pragma once

#include <vector>

#include "exact/feature_graph.hpp"

namespace reelmath {

/// The graph without its rarest nodes and the branches to them, as far as under `allowance` of the rounds reach any.
/// It refers to the same laws.
FeatureGraph without_rare_nodes(const FeatureGraph& graph, const std::vector<double>& visits, double allowance);

}  // namespace reelmath
