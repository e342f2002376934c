#pragma once

#include "rules/events.hpp"

/// A spin's boards as Stake Engine's client keeps them: each reel has a hidden cell above and below, and a tumble only
/// takes cells out and drops others in on top.
namespace reelmath::stake {

using Columns = Indexed<Reel, std::vector<Cell>>;

struct Fall {
  CellSet exploding;
  Columns arriving;  // from the top; the first is the reel's next hidden cell
};

struct ClientBoards {
  Columns first;                // with the hidden cells
  std::vector<Stop> top_stops;  // of each reel's first row; 0 where it has no strip
  std::vector<Fall> falls;      // that lead to each later board
};

/// The boards are those that pay, after expansions. A cell that the machine changes in another way than by a fall
/// explodes too, so the client always ends with the machine's board.
ClientBoards client_boards(const Mode& mode, const Spin& spin);

/// For each reel, 0 or its place among those that land while one more symbol would give an award.
std::vector<int> anticipation_of(const Game& game, const Spin& spin);

}  // namespace reelmath::stake
