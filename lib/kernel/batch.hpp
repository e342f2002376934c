#pragma once

#include <array>
#include <span>
#include <vector>

#include "kernel/lane_chance.hpp"
#include "kernel/shape.hpp"
#include "rules/boosts.hpp"
#include "stats/prize_count.hpp"

namespace reelmath {

/// A win that the spin's amount does not tell of: it has an award, or it paid nothing.
struct SpinEvent {
  Slot slot = 0;
  int evaluation = 0;
  int order = 0;  // among the wins of one board, as the plain evaluator lists them
  int place = 0;
  const Prize* prize = nullptr;
  auto operator<=>(const SpinEvent&) const = default;
};

/// How often a line ended in one outcome, and the sum of the factors that it was paid with.
struct OutcomeCount {
  std::uint64_t hits = 0;
  std::uint64_t factors = 0;
};

/// One thread's working memory: up to `kLanes` spins, on the same evaluation. It serves every mode in turn.
struct Batch {
  Batch(const Game& game, const LaneOps& lane_ops);

  /// Lists the lanes where a & b & c is not 0. The list lasts until the next call.
  std::span<const std::uint16_t> select(const Plane& a, const Plane& b, const Plane& c) {
    return {selected.data(), static_cast<std::size_t>(ops.select(a, b, c, lanes, selected))};
  }
  Slot slot(int lane) const { return first_slot + origin[lane]; }

  const LaneOps& ops;
  const LaneChance* chance = nullptr;
  Slot first_slot = 0;
  int lanes = 0;
  int evaluation = 0;

  std::vector<Plane> board;  // unexpanded
  std::vector<Plane> expanded;
  const Plane* shown = nullptr;     // one of the two
  std::vector<Plane> replacements;  // the symbol that each writes
  std::vector<IndexPlane> cursors;  // for each reel, where its next symbol comes from
  std::vector<Plane> scratch;       // free to each stage
  IndexPlane places;
  IndexPlane selected;
  IndexPlane origin;  // the lane that the spin landed in, before tumbles packed the winners together
  PerLane<Bitboard> removed;

  /// A win is its pay in ticks, times its lane's factor, times `tumble_factor`.
  const std::int64_t* factor = nullptr;
  const std::int64_t* scatter_factor = nullptr;
  std::int64_t tumble_factor = 1;
  PerLane<std::int64_t> drawn_factors;
  PerLane<std::int64_t> boosted_factors;
  PerLane<std::int64_t> boosted_scatter_factors;
  PerLane<Multipliers> boosts;  // all 1 between uses

  IndexPlane counting_up;
  PerLane<std::int64_t> ones;

  std::int64_t* wins = nullptr;  // in ticks, by origin
  std::vector<SpinEvent>* events = nullptr;
  std::vector<OutcomeCount> line_outcomes;
  std::array<std::uint32_t, 2 * kLanes + kLanePadding> line_queue{};  // an outcome's code above each lane
  /// What the spins have won since the owner last cleared it.
  Indexed<PrizeId, PrizeCount> prizes;
};

}  // namespace reelmath
