#pragma once

#include "kernel/bytecode/bytecode.hpp"
#include "kernel/lanes/lane_chance.hpp"

namespace reelmath {

/// A board of up to 8 × 8 cells has a word for each reel and a byte for each cell, in the order of a Bitboard's bits.
constexpr int kPackedSide = 8;
constexpr int kPackedCells = kPackedSide * kPackedSide;

/// A draw, with the option of each ticket at hand where they are few.
struct DrawTable {
  DrawTable() = default;
  explicit DrawTable(const Weights& of);

  [[gnu::always_inline]] std::size_t option_of(std::uint64_t ticket) const {
    return total <= kMostTickets && !by_place.empty() ? by_place[ticket] : weights->owner_of(ticket);
  }

  const Weights* weights = nullptr;
  std::uint64_t total = 0;
  std::vector<std::uint16_t> by_place;  // see `options_by_place`; empty where there are too many
};

/// For each reel, a place on the ring that it is filled from.
struct alignas(16) Cursors : std::array<std::uint16_t, kPackedSide> {};

struct StripTable {
  const ReelSource* source = nullptr;  // null for a strip of `refill`
  DrawTable stops;
  /// The strip, as often as it takes to make a `length` of 8, and then more from its start, for whole words.
  std::vector<std::uint8_t> ring;
  int length = 0;
  std::vector<std::uint16_t> cursors;  // by place: the top of the reel's own rows, below all that will fall in
  WindowTable symbols;                 // of odds, by place
};

/// Up to four draws of a keyed spin that share a word.
struct FourDraws {
  std::uint64_t label = 0;
  std::array<std::uint16_t, 4> totals{};  // 0 where there is no draw, or its places are not tickets
  std::array<const Weights*, 4> weights{};
  std::array<DrawName, 4> names{};
  bool has_large = false;
};

/// Draws of one kind, for the items from 0 or from another multiple of 4.
using SharedDraws = std::vector<FourDraws>;

/// The strips of one reel set, or of `refill`, side by side. Any other reel has a strip of one stop.
struct Strips {
  Cursors lengths{};
  std::array<const std::uint8_t*, kPackedSide> rings{};
  std::array<const std::uint16_t*, kPackedSide> cursors{};
  SharedDraws stops;
  Bitboard odds_reels;
  Bitboard twin_reels;
};

/// The odds of all the cells of a reel set, for keyed spins. A cell's 16 bits are held against each bound in turn.
struct OddsBoard {
  /// By cell, in groups of four that share a word. They are signed, as vector comparisons are.
  struct alignas(64) ByCell : std::array<std::int16_t, kPackedCells> {};
  struct Step {
    ByCell bounds;
    ByCell symbols;  // above them
  };

  alignas(64) std::array<std::uint64_t, 2 * kPackedSide> inputs{};  // that SplitMix adds to the key, for each group
  ByCell first{};
  std::vector<Step> steps;
  bool is_tall = false;  // with two groups on a reel
};

/// How one mode's boards land and fall. The mode must outlive it.
struct ReelTables {
  explicit ReelTables(const Mode& mode);
  ReelTables(const ReelTables&) = delete;

  /// Whether it can number the places of all the mode's draws.
  static bool can_take(const Mode& mode);

  /// The reel of the set that this one copies, or else itself.
  Reel origin_of(std::size_t set, Reel reel) const {
    const ReelSource& source = *sets[set][reel.value()].source;
    return source.kind == ReelSource::Kind::kSameAs ? source.same_as : reel;
  }

  /// What a tumble fills up from.
  const Strips& supply(std::size_t set) const { return refills.empty() ? of_sets[set] : of_refills; }

  std::vector<std::vector<StripTable>> sets;  // by reel set and reel
  std::vector<StripTable> refills;
  std::vector<Strips> of_sets;
  Strips of_refills;
  std::vector<OddsBoard> odds_boards;  // by reel set, or none unless every reel has odds of a few symbols
  StripTable top;
  std::vector<int> top_cells;  // in the order in which its strip shows
  Bitboard top_row;
  DrawTable set_draw;
  DrawTable multiplier_draw;
  std::vector<DrawTable> height_draws;
  std::vector<std::vector<std::uint8_t>> rows_by_place;  // of each of those: a bit for each row
  std::vector<DrawTable> replacement_draws;
  std::vector<std::pair<bytecode::Selector, Bitboard>> replaced;  // the symbols and the cells that each acts on
  struct {
    SharedDraws set;
    SharedDraws multiplier;
    SharedDraws replacements;
    SharedDraws heights;
    SharedDraws top_stop;
  } shared;
  bool has_one_window = false;
  bool move_on = false;  // in a tumble or a nudge
};

Bitboard cells_on(ReelSelection reels);

}  // namespace reelmath
