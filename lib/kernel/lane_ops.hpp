#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "kernel/planes.hpp"

namespace reelmath {

/// The state of a 64-bit PCG generator.
struct PcgState {
  std::uint64_t state;
  std::uint64_t increment;
};

/// A board's reels, from one edge.
struct Run {
  const Plane* first_column;
  int stride;  // from one reel's planes to the next's
  int reels;
  int rows;
};

/// Everything that the kernels do with vector instructions, for one instruction set. Each operation works on the
/// first `lanes` lanes, and may write anything into the padding after them.
struct LaneOps {
  std::string_view name;

  /// Turns each 16 bits of the generator's output into a ticket below `total`. Lists the lanes whose ticket would be
  /// biased and must be drawn again, and returns their number.
  int (*draw_tickets)(PcgState generator, std::uint16_t total, int lanes, IndexPlane& tickets, IndexPlane& rejected);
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
  /// out = high × 16 + low, for symbols below 16
  void (*pair)(const Plane& high, const Plane& low, int lanes, Plane& out);
  /// Reads one line by a RunTable, from the `planes` of its cells' patterns. Queues code × 2^16 + lane for each code
  /// above 0, and returns the queue's new end. Null where the instruction set would not gain by it.
  std::uint32_t* (*read_runs)(std::span<const SymbolTable> sure_codes, const Plane* patterns, const int* planes,
                              int lanes, std::uint32_t* queue);
  /// into |= a & b & c
  void (*add_common_bits)(const Plane& a, const Plane& b, const Plane& c, int lanes, Plane& into);
  /// into = from, where a & b is not 0
  void (*copy_where)(const Plane& a, const Plane& b, const Plane& from, int lanes, Plane& into);
  /// Adds 1 to `count` where cells >= needed and `open` is not 0. With `closes`, clears `open` elsewhere.
  void (*count_reel)(const Plane& cells, std::uint8_t needed, bool closes, int lanes, Plane& open, Plane& count);
  /// Lists the lanes where a & b & c is not 0, and returns their number. Four zeros follow the list.
  int (*select)(const Plane& a, const Plane& b, const Plane& c, int lanes, IndexPlane& selected);
  /// Moves the lanes of `kept` to the front of each plane. `keep` is not 0 in just those lanes.
  void (*compact)(const Plane& keep, std::span<const std::uint16_t> kept, int lanes, std::span<Plane> planes);
  /// Drops the rows whose bit is set in `gone` from a reel, and lets `incoming` follow from above, its first lowest.
  void (*fall)(const Plane& gone, const Plane* incoming, int lanes, std::span<Plane> rows);
  /// `matches` holds a window of up to 8 × 8 cells, reel by reel, with a bit for each rule. Sets a rule's bit in `out`
  /// wherever it has a cluster of `size` cells or more (at most 5), and rarely elsewhere.
  void (*find_clusters)(const Plane* matches, int reels, int rows, int size, int lanes, Plane& out);
  /// Copies the values that are not 0, and returns their number. Both arrays need padding.
  int (*copy_nonzero)(const std::int64_t* values, int count, std::int64_t* out);
};

/// The instruction sets that this processor has, fastest first. The last is "portable".
std::vector<const LaneOps*> available_lane_ops();

}  // namespace reelmath
