#pragma once

#include <vector>

#include "kernel/lines/line_automaton.hpp"
#include "kernel/wins/rule_stage.hpp"

namespace reelmath {

/// Where one line's cells are.
struct LaneLine {
  LaneLine(const StageContext& context, LineId line);

  LineId id;
  LinePlanes planes{};
  Bitboard cells;  // where the board fits one
};

/// Gives each outcome of a line a code, and pays and counts those codes.
///
/// Code 0 wins nothing. The simple codes follow, which only add to the spin's win, with the better after the lesser.
class LinePayer {
 public:
  /// The lanes that it pays, by their factors. At a factor of 0 all candidates tie, so others win their lines.
  enum class Takes { kAll, kMultiplied, kVoided };

  /// Its codes are counted in the batch from `first_count` on.
  LinePayer(const StageContext& context, const std::vector<LineOutcome>& outcomes, Takes takes,
            std::size_t first_count);

  std::size_t end_of_counts() const { return first_count_ + codes_.size(); }

  /// For each of the outcomes.
  const std::vector<std::uint32_t>& codes() const { return codes_; }
  /// For each code: its pay before the factors, or 0 if it is not simple.
  const std::vector<std::int64_t>& ticks() const { return ticks_; }
  /// Whether all codes are simple, in a mode without factors or tumbles. It does not matter then which line won.
  bool only_adds() const { return only_adds_; }
  bool may_overflow() const;

  [[gnu::always_inline]] void pay(Batch& batch, const LaneLine& line, int lane, std::uint32_t code) const {
    const std::int64_t factor = batch.factor[lane] * batch.tumble_factor;
    if (takes_ != Takes::kAll && (factor == 0) != (takes_ == Takes::kVoided)) return;
    if (code >= first_special_) pay_special(batch, lane, line.id, outcomes_[code]);
    batch.wins[batch.origin[lane]] += ticks_[code] * factor;
    ++batch.line_hits[first_count_ + code];
    batch.line_factors[first_count_ + code] += factor;
    batch.removed[lane] |= reels_[code] & line.cells;
  }
  /// Moves the counts of the codes to `Batch::prizes`.
  void settle(Batch& batch) const;

 private:
  /// What a simple code adds to one prize.
  struct Share {
    std::uint32_t code;
    PrizeId prize;
    std::int64_t ticks;
  };

  std::int64_t ticks_of(const LineCandidate& candidate) const;
  bool is_simple(const LineCandidate& candidate) const;
  void add_code(const LineOutcome& outcome, bool simple);
  void pay_special(Batch& batch, int lane, LineId line, const LineOutcome& outcome) const;

  StageContext context_;
  Takes takes_;
  std::size_t first_count_;
  std::vector<std::uint32_t> codes_;
  std::vector<Share> shares_;
  std::uint32_t first_special_ = 0;
  bool only_adds_ = false;

  // By code.
  std::vector<LineOutcome> outcomes_;
  std::vector<std::int64_t> ticks_;
  std::vector<Bitboard> reels_;
};

}  // namespace reelmath
