#pragma once

#include <span>
#include <utility>
#include <vector>

#include "rules/events.hpp"
#include "rules/matching.hpp"

namespace reelmath {

/// The ways through a run of reels. Ways that are paid alike are counted together.
class Ways {
 public:
  /// Extends each way by each matching cell of the next reel. Returns false, and changes nothing, if none matches.
  bool extend(const Mode& mode, const SymbolSet& selector, std::span<const Cell> column);

  int length() const { return groups_.empty() ? 0 : groups_.front().first.size; }
  /// The number of ways that are paid.
  std::int64_t count(const Mode& mode) const;
  /// The sum of the wild multipliers of those ways.
  Fraction weight(const Mode& mode) const;
  auto operator<=>(const Ways&) const = default;

 private:
  std::vector<std::pair<Group, std::int64_t>> groups_;  // ascending
};

/// Adds the wins of one ways rule: one, or with "both" up to two.
void add_ways_wins(const Game& game, ModeId mode, RuleId rule, const Board& board, std::vector<Win>& wins);

}  // namespace reelmath
