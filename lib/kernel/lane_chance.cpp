#include "kernel/lane_chance.hpp"

namespace reelmath {

std::vector<int> options_by_place(const Weights& weights) {
  std::vector<int> options;
  for (std::size_t option = 0; option < weights.size(); ++option) {
    options.insert(options.end(), weights.total() <= kMostTickets ? weights[option] : 1, static_cast<int>(option));
  }
  return options;
}

}  // namespace reelmath
