#pragma once

#include <vector>

#include "kernel/batch.hpp"

namespace reelmath {

/// Pays one mode's wins into a batch, in whole ticks.
class Payer {
 public:
  /// `scale` is what a lane's factor times the tumble factor must be multiplied by to give the true multiplier.
  /// `last_board_factor` stands in for the tumble factor of `after_tumbles` rules.
  Payer(const Game& game, ModeId mode, Fraction scale, std::int64_t last_board_factor);

  /// A certain pay in ticks, before the factors.
  std::int64_t ticks(const Prize& prize) const { return terms(prize).ticks; }

  void pay(Batch& batch, int lane, const Prize& prize, Fraction wild_multiplier, int place) const {
    const Terms& own = terms(prize);
    const std::int64_t base = prize.pay.is_certain() ? own.ticks : drawn_ticks(batch, lane, prize, place);
    const std::int64_t amount = checked_multiply((wild_multiplier * base).numerator(), factor(batch, lane, own.factor));
    std::int64_t& win = batch.wins[batch.origin[lane]];
    if (amount > kLargestSpinWin - win) throw_overflow();
    win += amount;
    batch.prizes[prize.id].add(1, amount);
    if (prize.award || amount == 0) {
      batch.events->push_back({batch.slot(lane), batch.evaluation, own.order, place, &prize});
    }
  }

  /// Line wins are added without a check for overflow. They have this much room in a spin.
  static constexpr std::int64_t kRoomForLines = std::int64_t{1} << 60;

 private:
  static constexpr std::int64_t kLargestSpinWin = std::numeric_limits<std::int64_t>::max() - kRoomForLines;

  enum class Factor { kNone, kPlain, kScatter, kLastBoard };
  struct Terms {
    std::int64_t ticks = 0;
    Factor factor = Factor::kNone;
    int order = 0;
    std::vector<std::int64_t> drawn;  // the ticks of each value of the pay
  };

  const Terms& terms(const Prize& prize) const { return terms_[prize.id.value() - first_prize_]; }
  std::int64_t drawn_ticks(const Batch& batch, int lane, const Prize& prize, int place) const;
  std::int64_t factor(const Batch& batch, int lane, Factor kind) const {
    if (kind == Factor::kNone) return 1;
    return checked_multiply((kind == Factor::kPlain ? batch.factor : batch.scatter_factor)[lane],
                            kind == Factor::kLastBoard ? last_board_factor_ : batch.tumble_factor);
  }

  int first_prize_ = 0;
  std::vector<Terms> terms_;
  std::int64_t last_board_factor_;
};

}  // namespace reelmath
