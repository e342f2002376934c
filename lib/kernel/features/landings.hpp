#pragma once

#include <memory>

#include "kernel/features/mode_tables.hpp"

namespace reelmath {

struct alignas(kPackedCells) PackedBoard {
  using Bytes = std::array<std::uint8_t, kPackedCells>;

  std::uint8_t& operator[](int cell) { return cells[cell]; }
  std::uint8_t operator[](int cell) const { return cells[cell]; }

  Bytes cells{};
};

/// One thread's landings of one mode's numbered spins. They do not depend on any state, so they are drawn ahead, in
/// vector lanes.
class Landings {
 public:
  static constexpr int kSpins = 256;
  static_assert(kPageSpins % kSpins == 0);

  using Places = std::array<std::uint16_t, kSpins>;

  /// The boards of one reel set, before held cells and replacements. Cells off the window hold any symbol.
  struct OfSet {
    std::array<PackedBoard, kSpins> boards;
    std::array<Cursors, kSpins> cursors{};                                // where the reels move on
    std::array<std::array<std::uint8_t, kPackedSide>, kSpins> windows{};  // where the mode has more than one
    bool has_landed = false;
  };

  Landings(const ModeTables& tables, const LaneOps& ops)
      : mode_(tables.mode), tables_(tables.strips), ops_(ops), sets_(tables_.sets.size()) {}

  /// Draws for the spins from `first`, which is a multiple of `kSpins`. `chance` must last until the next call.
  void draw(const LaneChance& chance, SpinNumber first);

  const OfSet& of_set(std::int64_t set) { return sets_[set] && sets_[set]->has_landed ? *sets_[set] : land(set); }

  // The options drawn, where the draw is not certain.
  Places reel_sets{};
  Places multipliers{};
  std::vector<Places> replacements;
  Places top_stops{};

 private:
  const OfSet& land(std::size_t set);
  void land_strip(const StripTable& strip, Reel origin, Reel reel, OfSet& landed);
  void land_odds(const StripTable& odds, Reel origin, Reel reel, OfSet& landed);
  void land_top_reel(OfSet& landed);
  void draw_height(Reel origin, Reel reel, OfSet& landed);
  void start_refill(int reel, OfSet& landed);
  const Plane& draw_cell(const StripTable& odds, Position at);
  const IndexPlane& fill(const DrawTable& draw, const DrawName& draw_name);
  void draw_options(const DrawTable& draw, const DrawName& draw_name, Places& options);

  const Mode& mode_;
  const ReelTables& tables_;
  const LaneOps& ops_;
  const LaneChance* chance_ = nullptr;
  SpinNumber first_ = 0;
  std::vector<std::unique_ptr<OfSet>> sets_;
  IndexPlane places_{};
  Plane symbols_{};
};

}  // namespace reelmath
