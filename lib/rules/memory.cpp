#include "rules/memory.hpp"

#include <algorithm>

namespace reelmath {

std::vector<HeldCell> cells_holding(const SymbolSet& symbols, const Board& board) {
  std::vector<HeldCell> found;
  if (symbols.empty()) return found;
  found.reserve(board.cell_count());
  for (const Reel reel : board.reels()) {
    for (const Row row : board.rows(reel)) {
      if (symbols.contains(board[{reel, row}].symbol)) found.push_back({{reel, row}, board[{reel, row}]});
    }
  }
  return found;
}

Memory Memory::start(const Mode& mode, int spins, const Board* trigger) {
  Memory memory{.spins_left = spins, .meter = mode.meter ? mode.meter->start : 1};
  if (mode.keep_trigger && trigger != nullptr) memory.held = cells_holding(mode.sticky, *trigger);
  return memory;
}

bool Memory::hold(const Mode& mode, const Board& board) {
  const std::size_t before = held.size();
  for (const HeldCell& cell : cells_holding(mode.sticky, board)) {
    const auto next = std::ranges::lower_bound(held, cell.position, {}, &HeldCell::position);
    if (next == held.end() || next->position != cell.position) held.insert(next, cell);
  }
  return held.size() > before;
}

void Memory::count_spin(const Mode& mode, int extra_spins, bool added_held, bool all_held) {
  ++spins_played;
  spins_left = added_held && mode.reset_spins ? *mode.reset_spins : spins_left - 1;
  spins_left = add_spins(spins_left, extra_spins);
  if (mode.max_spins) spins_left = std::min(spins_left, *mode.max_spins - spins_played);
  if (mode.reset_spins && all_held) spins_left = 0;
}

Fraction grown_meter(const Mode& mode, Fraction meter, Meter::Growth growth, int steps) {
  if (!mode.meter || mode.meter->growth != growth || steps == 0) return meter;
  const Fraction grown = meter + mode.meter->step * steps;
  return mode.meter->max ? std::min(grown, *mode.meter->max) : grown;
}

}  // namespace reelmath
