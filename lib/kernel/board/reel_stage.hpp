#pragma once

#include <vector>

#include "kernel/lanes/batch.hpp"

namespace reelmath {

/// Lands and tumbles the reels of a batch: `Reels`, for all lanes at once.
class ReelStage {
 public:
  ReelStage(const Mode& mode, const Shape& shape);

  /// Whether every strip's places can be numbered in 16 bits, and all reel sets have the same kinds of reel.
  static bool can_take(const Mode& mode);

  void land(Batch& batch) const;
  /// Keeps only the lanes that have cells to remove, and makes their next board.
  void tumble(Batch& batch) const;

 private:
  /// The strips of one reel in all the reel sets, end to end.
  struct Places {
    std::vector<int> starts;  // of each reel set
    WindowTable window;
  };
  /// The strips that a reel is refilled from, end to end. A cursor is a stop on them.
  struct Supply {
    WindowTable incoming;                     // by cursor: what falls in first, second, ...
    std::vector<std::uint16_t> first_cursor;  // by the place that was drawn
    std::vector<std::uint16_t> moved;         // by cursor and the number of symbols taken
  };
  struct ReelTables {
    Places places;
    Supply supply;
    WindowTable gaps;  // by the place of the drawn height: 1 in the rows below the reel
  };

  Places tabulate_places(Reel reel) const;
  Supply tabulate_supply(Reel reel) const;
  WindowTable tabulate_gaps(Reel reel) const;
  const ReelSource& source(Reel reel, std::size_t set = 0) const { return mode_.reel_sets.values[set].reels[reel]; }
  bool draws_afresh(Reel reel) const;

  void draw_places(Batch& batch, Reel reel, const DrawName& draw_name) const;
  void land_reel(Batch& batch, Reel reel) const;
  void cut_to_height(Batch& batch, Reel reel) const;
  void start_supply(Batch& batch, Reel reel) const;
  void replace(Batch& batch, Reel reel, std::span<Plane> cells) const;
  void refill(Batch& batch, Reel reel, std::span<const std::uint16_t> winners) const;
  void draw_incoming(Batch& batch, Reel reel, const Plane& gone, Plane* incoming) const;
  /// Draws `counts` symbols in each lane.
  void draw_from_set(Batch& batch, Reel reel, std::size_t set, Plane& counts, Plane* incoming) const;

  const Mode& mode_;
  Shape shape_;
  std::vector<int> set_by_place_;
  Indexed<Reel, ReelTables> reels_;
  std::vector<SymbolTable> replaced_;
  std::vector<WindowTable> written_;
};

}  // namespace reelmath
