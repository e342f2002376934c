#pragma once

#include <vector>

#include "kernel/batch.hpp"

namespace reelmath {

/// Makes the board that line, ways and cluster rules read.
class ExpansionStage {
 public:
  ExpansionStage(const Mode& mode, const Shape& shape);

  void run(Batch& batch) const;

 private:
  struct Copy {
    int from;
    int to;
  };
  struct Step {
    SymbolTable is_source;
    SymbolTable is_open;
    std::vector<Copy> copies;  // between planes, in the order written
  };

  int cells_;
  std::vector<Step> steps_;
};

}  // namespace reelmath
