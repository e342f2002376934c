#include "kernel/lanes/shape.hpp"

#include <algorithm>

namespace reelmath {

Shape::Shape(const Game& game, const Mode& mode)
    : reels(mode.reel_count()), gap(static_cast<std::uint8_t>(game.machine().symbols.size())) {
  for (const Reel reel : mode.reels()) rows = std::max(rows, mode.max_height(reel));
}

std::optional<int> lowest_count(const Game& game, ModeId mode, RuleId rule) {
  // No run or cluster is empty, so a prize for 0 is never won there.
  const RuleKind kind = game.mode(mode).rules[rule].kind;
  const int first = kind == RuleKind::kScatter || kind == RuleKind::kPattern ? 0 : 1;
  for (int count = first; count <= limits::kListedCount; ++count) {
    if (game.prize(mode, rule, count) != nullptr) return count;
  }
  return std::nullopt;
}

bool tumbles_without_cells(const Game& game, ModeId mode) {
  for (const RuleId id : game.mode(mode).rules.ids()) {
    const Rule& rule = game.mode(mode).rules[id];
    const bool needs_none = rule.kind == RuleKind::kPattern
                                ? std::ranges::none_of(rule.pattern, &std::optional<SymbolSet>::has_value)
                                : rule.timing == Timing::kEachBoard && lowest_count(game, mode, id) == 0;
    if (needs_none && game.mode(mode).tumble) return true;
  }
  return false;
}

}  // namespace reelmath
