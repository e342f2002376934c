#include "kernel/expansion_stage.hpp"

#include <algorithm>

#include "rules/expansions.hpp"

namespace reelmath {

ExpansionStage::ExpansionStage(const Mode& mode, const Shape& shape) : cells_(shape.cells()) {
  Board window;
  for (const Reel reel : mode.reels()) window.add_reel(mode.max_height(reel));
  for (const Expansion& expansion : mode.expansions) {
    Step& step = steps_.emplace_back();
    step.is_source = shape.table_of(expansion.source);
    step.is_open = shape.table([&](SymbolId symbol) { return !expansion.except.contains(symbol); });
    for (const Reel reel : mode.reels()) {
      if (!expansion.on_reels.contains(reel)) continue;
      for (const Row row : window.rows(reel)) {
        for (const Position target : expansion_targets(expansion, window, {reel, row})) {
          step.copies.push_back({shape.plane({reel, row}), shape.plane(target)});
        }
      }
    }
  }
}

void ExpansionStage::run(Batch& batch) const {
  batch.shown = steps_.empty() ? batch.board.data() : batch.expanded.data();
  if (steps_.empty()) return;
  const std::span<const Plane> board = std::span(batch.board).first(cells_);
  std::ranges::copy(board, batch.expanded.begin());
  Plane* const is_source = batch.scratch.data();
  Plane* const is_open = is_source + cells_;
  for (const Step& step : steps_) {
    batch.ops.map(step.is_source, board, batch.lanes, is_source);
    batch.ops.map(step.is_open, board, batch.lanes, is_open);
    for (const auto [from, to] : step.copies) {
      batch.ops.copy_where(is_source[from], is_open[to], board[from], batch.lanes, batch.expanded[to]);
    }
  }
}

}  // namespace reelmath
