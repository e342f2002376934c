#include "rules/expansions.hpp"

namespace reelmath {
namespace {

void write_copies(const Expansion& expansion, const Board& board, Position source, Board& expanded) {
  if (!expansion.on_reels.contains(source.reel) || !expansion.source.contains(board[source].symbol)) return;
  for (const Position target : expansion_targets(expansion, board, source)) {
    if (!expansion.except.contains(board[target].symbol)) expanded[target] = board[source];
  }
}

}  // namespace

std::vector<Position> expansion_targets(const Expansion& expansion, const Board& board, Position source) {
  std::vector<Position> targets;
  if (expansion.whole_reel) {
    for (const Row row : board.rows(source.reel)) targets.push_back({source.reel, row});
  }
  for (const Expansion::Offset& offset : expansion.offsets) {
    const Position target{source.reel + offset.reels_right, source.row + offset.rows_down};
    if (board.contains(target)) targets.push_back(target);
  }
  return targets;
}

Board expand(const Mode& mode, const Board& board) {
  Board expanded = board;
  for (const Expansion& expansion : mode.expansions) {
    for (const Reel reel : board.reels()) {
      for (const Row row : board.rows(reel)) write_copies(expansion, board, {reel, row}, expanded);
    }
  }
  return expanded;
}

}  // namespace reelmath
