#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "kernel/lanes/planes.hpp"
#include "kernel/lanes/split_mix.hpp"
#include "kernel/lines/run_table.hpp"

namespace reelmath {

/// The state of a 64-bit PCG generator.
struct PcgState {
  static constexpr std::uint64_t kMultiplier = 6364136223846793005ULL;

  /// What the next step adds to the state. Each step adds `kMultiplier` times as much as the one before.
  constexpr std::uint64_t stride() const { return state * (kMultiplier - 1) + increment; }

  std::uint64_t state;
  std::uint64_t increment;
};

/// A word of the generator gives 16 bits to each of this many lanes.
constexpr int kTicketsInWord = 4;

/// After n steps, the state is state + kPcgLeaps[n] × stride. So no step has to wait for another.
alignas(64) inline constexpr auto kPcgLeaps = [] {
  std::array<std::uint64_t, (kLanes + kLanePadding) / kTicketsInWord> leaps{};
  for (std::size_t steps = 1; steps < leaps.size(); ++steps)
    leaps[steps] = leaps[steps - 1] * PcgState::kMultiplier + 1;
  return leaps;
}();

/// The plane of a line's cell on each reel.
using LinePlanes = std::array<int, limits::kReels>;

/// Lines are paid and counted in groups of at most this many.
constexpr std::size_t kLinesAtOnce = 10;

/// The pay of each line code in 16 bits, as a number of units.
struct PayTable {
  /// Stands for this many units or more.
  static constexpr std::uint16_t kFull = 0xFFFF;

  SymbolTable low;
  SymbolTable high;
  std::uint32_t unit = 1;  // in ticks
};

struct ExpansionTables {
  SymbolTable written;  // 1 + the symbol, for those that expand
  SymbolTable is_open;  // for those that may be written over
};

/// A board's reels, from one edge.
struct Run {
  const Plane* first_column;
  int stride;  // from one reel's planes to the next's
  int reels;
  int rows;
};

/// Sets of matching cells, as the bits of Bitboards, and the clusters that have been taken out of them.
struct ClusterSearch {
  int open = 0;  // sets that may have another cluster
  PerLane<std::uint64_t> matches{};
  IndexPlane owners{};  // 8 × the lane + the rule

  int found = 0;
  PerLane<std::uint64_t> cells{};
  IndexPlane sizes{};
  IndexPlane winners{};  // their owners
};

/// Everything that the kernels do with vector instructions, for one instruction set. Each operation works on the
/// first `lanes` lanes, and may write anything into the padding after them.
struct LaneOps {
  std::string_view name;
  std::int64_t target;  // Highway's number

  /// Turns each 16 bits of the generator's output into a ticket below `total`. Lists the lanes whose ticket would be
  /// biased and must be drawn again, and returns their number.
  int (*draw_tickets)(PcgState generator, std::uint16_t total, int lanes, IndexPlane& tickets, IndexPlane& rejected);
  /// Gives the spins at these distances from `first` a ticket each, from generators of their own. Returns false, about
  /// once in 2^32 tickets, where one might be biased. Null without vectors.
  bool (*draw_lone_tickets)(std::uint64_t key, std::uint64_t first, std::span<const std::uint16_t> distances,
                            std::uint16_t total, IndexPlane& tickets);
  /// Deals the bytes of each word out to the rows, of which there are at most four.
  void (*split_words)(const PerLane<std::uint32_t>& words, int lanes, std::span<Plane> rows);

  /// rows[r] = table.row(r)[places]
  void (*look_up_window)(const WindowTable& table, const IndexPlane& places, int lanes, Plane* rows);
  /// out[i] = table[cells[i]]
  void (*map)(const SymbolTable& table, std::span<const Plane> cells, int lanes, Plane* out);
  /// out = the sum of table[cell] over the cells
  void (*sum)(const SymbolTable& table, std::span<const Plane> cells, int lanes, Plane& out);
  /// Sums table[cell] on each reel of the run. `length` is the number of reels before the first sum of 0, and from
  /// there on the sums are given as 1.
  void (*read_run)(const SymbolTable& table, const Run& run, int lanes, Plane* sums, Plane& length);
  /// out = the sum of (table[cell i] & 1) << i, for up to 8 cells
  void (*pack_bits)(const SymbolTable& table, std::span<const Plane> cells, int lanes, Plane& out);
  /// Writes the last symbol that expands among the board's `sources` over those of its `targets` that are open.
  void (*spread)(const ExpansionTables& tables, const Plane* board, std::span<const int> sources,
                 std::span<const int> targets, int lanes, Plane* expanded);
  /// out = high × 16 + low, for symbols below 16
  void (*pair)(const Plane& high, const Plane& low, int lanes, Plane& out);
  /// Makes a word of each lane's bytes, from byte `first` on, and stores the words 64 bytes apart.
  void (*join_rows)(std::span<const Plane> rows, int first, int lanes, std::uint8_t* words);

  /// into |= a & b & c
  void (*add_common_bits)(const Plane& a, const Plane& b, const Plane& c, int lanes, Plane& into);
  /// into = from, where a & b is not 0
  void (*copy_where)(const Plane& a, const Plane& b, const Plane& from, int lanes, Plane& into);
  /// Adds 1 to `count` where cells >= needed and `open` is not 0. With `closes`, clears `open` elsewhere.
  void (*count_reel)(const Plane& cells, std::uint8_t needed, bool closes, int lanes, Plane& open, Plane& count);
  /// Lists the lanes where a & b & c is not 0, and returns their number. Four zeros follow the list.
  int (*select)(const Plane& a, const Plane& b, const Plane& c, int lanes, IndexPlane& selected);
  /// Lists the values of the lanes where `wanted` is not 0, and returns their number.
  int (*select_values)(const Plane& wanted, const IndexPlane& values, int lanes, IndexPlane& selected);
  /// Gives each of those lanes the next of the symbols, in rows[wanted - 1], and counts `wanted` down.
  void (*deal)(const Plane& symbols, Plane& wanted, int lanes, std::span<Plane> rows);
  /// Moves the lanes of `kept` to the front of each plane. `keep` is not 0 in just those lanes, and `kept` is padded.
  void (*compact)(const Plane& keep, std::span<const std::uint16_t> kept, int lanes, std::span<Plane> planes);
  /// Drops the rows whose bit is set in `gone` from a reel, and lets `incoming` follow from above, its first lowest.
  void (*fall)(const Plane& gone, const Plane* incoming, int lanes, std::span<Plane> rows);
  /// Sets bit r of by_bit[b] to bit b of rows[r], for up to 8 rows and all 8 bits.
  void (*transpose_bits)(std::span<const Plane> rows, int lanes, Plane* by_bit);
  /// `matches` holds a window of up to 8 × 8 cells, reel by reel, with a bit for each rule. Sets a rule's bit in `out`
  /// wherever it has a cluster of `size` cells or more (at most 5), and rarely elsewhere.
  void (*find_clusters)(const Plane* matches, int reels, int rows, int size, int lanes, Plane& out);
  /// Takes a cluster out of each open set, and lists those with `smallest` cells or more.
  void (*take_clusters)(ClusterSearch& search, int smallest);
  /// Copies the values that are not 0, and returns their number. Both arrays need padding.
  int (*copy_nonzero)(const std::int64_t* values, int count, std::int64_t* out);

  /// With `kNone`, the operations below are null.
  RunMarks run_marks;
  /// Gives each line's codes, from the marks of the board's cells. The lanes after the last get 0, as far as the
  /// operations below read.
  void (*read_runs)(const RunTable& table, const Plane* marks, std::span<const LinePlanes> lines, int lanes,
                    Plane* codes);
  /// Adds the pays of the lines' codes to `sums`, which are in an order that only `settle_pays` knows.
  void (*add_pays)(const PayTable& table, std::span<const Plane> codes, int lanes, IndexPlane& sums);
  /// wins += sums × unit. If any sum is full, does nothing and returns false. `wins` needs no padding.
  bool (*settle_pays)(const IndexPlane& sums, std::uint32_t unit, int lanes, std::int64_t* wins);
  /// Queues the codes, without most of the zeros, and returns the queue's new end.
  std::uint8_t* (*queue_codes)(std::span<const Plane> codes, int lanes, std::uint8_t* queue);
  /// Adds to the count of each code above 0. The queue is aligned and padded, as a plane is.
  void (*count_codes)(std::span<std::uint8_t> queued, std::span<std::uint64_t> counts);
};

/// The instruction sets that this processor has, fastest first. The last is "portable".
std::vector<const LaneOps*> available_lane_ops();
inline const LaneOps& fastest_lane_ops() { return *available_lane_ops().front(); }

}  // namespace reelmath
