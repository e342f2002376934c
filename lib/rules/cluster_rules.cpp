#include "rules/cluster_rules.hpp"

#include "rules/matching.hpp"

namespace reelmath {
namespace {

struct Cluster {
  Group group;
  CellSet cells;
};

/// Adds the cell, if it matches, and all that join it side to side.
void grow(Cluster& cluster, const Mode& mode, const SymbolSet& selector, const Board& board, Position at) {
  if (!board.contains(at) || cluster.cells.contains(at)) return;
  const Match cell = match(mode, selector, board[at]);
  if (!cell) return;
  cluster.group.add(mode, cell);
  cluster.cells.add(at);
  for (const int step : {-1, 1}) {
    grow(cluster, mode, selector, board, {at.reel + step, at.row});
    grow(cluster, mode, selector, board, {at.reel, at.row + step});
  }
}

}  // namespace

void add_cluster_wins(const Game& game, ModeId mode_id, RuleId rule, const Board& board, std::vector<Win>& wins) {
  const Mode& mode = game.mode(mode_id);
  const SymbolSet& selector = mode.rules[rule].selector;
  CellSet seen;
  for (const Reel reel : board.reels()) {
    for (const Row row : board.rows(reel)) {
      const Position first{reel, row};
      if (seen.contains(first) || !match(mode, selector, board[first])) continue;
      Cluster cluster;
      grow(cluster, mode, selector, board, first);
      seen.add(cluster.cells);
      const Prize* prize = game.prize(mode_id, rule, cluster.group.size);
      if (prize == nullptr || !cluster.group.may_win(mode)) continue;
      wins.push_back({.prize = prize,
                      .cells = cluster.cells,
                      .place = first.key(),
                      .wild_multiplier = cluster.group.wild_multiplier});
    }
  }
}

}  // namespace reelmath
