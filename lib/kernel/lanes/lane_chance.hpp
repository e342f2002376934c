#pragma once

#include <vector>

#include "kernel/lanes/lane_ops.hpp"
#include "rules/chance.hpp"

namespace reelmath {

/// A mode's spins are numbered in the order in which they are played.
using SpinNumber = std::int64_t;

/// No batch of lanes reaches across a multiple of this many spins.
constexpr int kPageSpins = 1024;
static_assert(kPageSpins % kLanes == 0);

/// Weights that total at most this are drawn as tickets, in vector lanes.
constexpr std::uint64_t kMostTickets = 1 << 14;

/// The places that a draw can land in: a ticket each where the weights are small, else an option each.
/// Gives the option of each place.
std::vector<int> options_by_place(const Weights& weights);

/// Chance for the spins of one mode, any of them at any time.
class LaneChance {
 public:
  virtual ~LaneChance() = default;

  /// One spin's option.
  virtual std::size_t pick(const Weights& weights, const DrawName& draw_name, SpinNumber spin_number) const = 0;
  /// One of so many equal options, for logic.
  virtual std::uint64_t pick_below(std::uint64_t count, const DrawName& draw_name, SpinNumber spin_number) const {
    return pick(Weights::equal(count), draw_name, spin_number);
  }
  /// The same draw for consecutive spins, as places. Only for draws that are made as the reels land.
  virtual void fill(const LaneOps& ops, const Weights& weights, const DrawName& draw_name, SpinNumber first, int lanes,
                    IndexPlane& places) const = 0;
  /// Any draw for the spins at these distances from `first`, as places. The distances are padded with 0.
  virtual void fill_listed(const LaneOps& ops, const Weights& weights, const DrawName& draw_name, SpinNumber first,
                           std::span<const std::uint16_t> distances, IndexPlane& places) const;
};

/// One spin's chance, for the plain evaluator.
class OneSpinChance final : public Chance {
 public:
  OneSpinChance(const LaneChance& source, SpinNumber spin_number) : source_(source), spin_number_(spin_number) {}

  void begin_spin(ModeId /*mode*/) override {}
  std::size_t pick(const Weights& weights, const DrawName& draw_name) override {
    return source_.pick(weights, draw_name, spin_number_);
  }
  std::uint64_t pick_below(std::uint64_t count, const DrawName& draw_name) override {
    return source_.pick_below(count, draw_name, spin_number_);
  }

 private:
  const LaneChance& source_;
  SpinNumber spin_number_;
};

}  // namespace reelmath
