#pragma once

#include <array>
#include <span>
#include <vector>

#include "kernel/lanes/lane_chance.hpp"
#include "kernel/lanes/shape.hpp"
#include "rules/boosts.hpp"
#include "stats/prize_count.hpp"
#include "support/stop_check.hpp"

namespace reelmath {

/// A win that the spin's amount does not tell of: it has an award, it paid nothing, or its prize was asked for.
struct SpinEvent {
  SpinNumber spin_number = 0;
  int evaluation = 0;
  int order = 0;  // among the wins of one board, as the plain evaluator lists them
  int place = 0;
  const Prize* prize = nullptr;
  bool paid = false;
  int kept_board = -1;  // where its board starts in `SpinEvents::boards`, if it is there
  auto operator<=>(const SpinEvent&) const = default;
};

struct SpinEvents {
  std::vector<SpinEvent> list;
  /// The symbols, plane by plane, of boards whose cells a feature may keep.
  std::vector<std::uint8_t> boards;
};

/// The codes of lines that wait to be counted, with some zeros among them.
struct CodeQueue {
  static constexpr std::size_t kDue = 4096;

  alignas(64) std::array<std::uint8_t, kDue + kLinesAtOnce * kLanes + kLanePadding> codes{};
  std::size_t size = 0;
};

/// One thread's working memory: up to `kLanes` spins, on the same evaluation. It serves every mode in turn.
struct Batch {
  Batch(const Game& game, const LaneOps& lane_ops, StopCheck stop = {});

  /// Lists the lanes where a & b & c is not 0. The list lasts until the next call.
  std::span<const std::uint16_t> select(const Plane& a, const Plane& b, const Plane& c) {
    return {selected.data(), static_cast<std::size_t>(ops.select(a, b, c, lanes, selected))};
  }
  /// Sets `places` to one draw for each of the listed lanes, in their order.
  void draw_for(std::span<const std::uint16_t> listed, const Weights& weights, const DrawName& draw_name);
  SpinNumber spin_number(int lane) const { return first_spin + origin[lane]; }

  const LaneOps& ops;
  StopCheck check_stop;
  const LaneChance* chance = nullptr;
  SpinNumber first_spin = 0;
  int lanes = 0;
  int evaluation = 0;

  std::vector<Plane> board;  // unexpanded
  std::vector<Plane> expanded;
  const Plane* shown = nullptr;     // one of the two
  std::vector<Plane> replacements;  // the symbol that each writes
  std::vector<IndexPlane> cursors;  // for each reel, where its next symbol comes from
  std::vector<Plane> scratch;       // free to each stage
  IndexPlane places{};
  IndexPlane selected{};
  /// The lane that each spin landed in, before tumbles packed the winners together. It counts up between batches.
  IndexPlane origin{};
  IndexPlane reel_sets{};  // by origin, in a mode that has several
  PerLane<Bitboard> removed{};

  /// A win is its pay in ticks, times its lane's factor, times `tumble_factor`.
  const std::int64_t* factor = nullptr;
  const std::int64_t* scatter_factor = nullptr;
  std::int64_t tumble_factor = 1;
  PerLane<std::int64_t> drawn_factors{};
  PerLane<std::int64_t> boosted_factors{};
  PerLane<std::int64_t> boosted_scatter_factors{};
  PerLane<Multipliers> boosts;  // all 1 between uses

  IndexPlane counting_up;
  PerLane<std::int64_t> ones;

  std::int64_t* wins = nullptr;  // in ticks, by origin
  SpinEvents* events = nullptr;
  /// For each code: how often a line ended in it, and the sum of the factors that it was paid with.
  std::vector<std::uint64_t> line_hits;
  std::vector<std::uint64_t> line_factors;
  CodeQueue code_queue;
  ClusterSearch clusters;
  std::array<std::uint32_t, 2 * kLanes + kLanePadding> line_queue{};  // an outcome's code above each lane
  /// What the spins have won since the owner last cleared it.
  Indexed<PrizeId, PrizeCount> prizes;
};

}  // namespace reelmath
