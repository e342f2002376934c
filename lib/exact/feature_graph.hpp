#pragma once

#include <deque>
#include <map>
#include <vector>

#include "exact/components.hpp"
#include "exact/spin_laws.hpp"

namespace reelmath {

/// A round as a branching process. A node is a spin together with all that follows from it: its win, plus the wins of
/// its children, which are independent of each other. A spin's children are the spins and features that it awards, and
/// in a mode with memory also the next spin of its own feature.
struct FeatureGraph {
  /// The round's first spin. No node has it as a child.
  static constexpr int kRound = 0;

  struct Child {
    int node = 0;
    int count = 1;
  };
  struct Wins {
    const WinLaw* law = nullptr;
    double probability = 0;
    double of_nothing = 0;    // the probability of a win of 0
    double of_something = 0;  // and of the rest
    double mean = 0;          // given the branch, in ticks
    double variance = 0;
  };
  struct Branch {
    int wins = 0;  // an index of `wins`
    std::vector<Child> children;
  };
  struct ClosingMean {
    double hits = 0;
    double paid = 0;
  };
  struct Node {
    ModeId mode;
    /// Null for a node so unlikely that it was left out. It has no branches, and counts as winning nothing.
    const SpinLaw* law = nullptr;
    std::vector<Branch> branches;
    std::map<PrizeId, ClosingMean> closing;  // of `after_feature` rules
  };

  /// Sets `components` from the nodes.
  void find_components();

  std::vector<Node> nodes;
  std::vector<Wins> wins;
  std::vector<Component> components;  // each after its children
  double first_spin_hit_probability = 0;
  std::deque<WinLaw> closing_laws;  // those of `wins` that no SpinLaw holds
};

/// The graph refers to the laws. Throws InputError where it shows that a feature never ends.
FeatureGraph build_feature_graph(const Game& game, SpinLaws& laws, Budget& budget);

}  // namespace reelmath
