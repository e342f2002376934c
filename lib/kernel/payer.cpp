#include "kernel/payer.hpp"

namespace reelmath {
namespace {

/// The plain evaluator lists line wins first, then ways and clusters, then scatters, and then those of the last board.
int listing_order(const Rule& rule, RuleId id) {
  if (rule.is_on_lines()) return 0;
  const int section = rule.kind != RuleKind::kScatter ? 1 : 2 + (rule.timing != Timing::kEachBoard);
  return section * limits::kRules + id.value();
}

}  // namespace

Payer::Payer(const Game& game, ModeId mode, Fraction scale, std::int64_t last_board_factor)
    : last_board_factor_(last_board_factor) {
  for (const Prize& prize : game.prizes()) {
    if (prize.mode != mode) continue;
    if (terms_.empty()) first_prize_ = prize.id.value();
    const Rule& rule = game.rule_of(prize);
    Terms& own = terms_.emplace_back(Terms{.factor = Factor::kPlain, .order = listing_order(rule, prize.rule)});
    if (rule.kind == RuleKind::kScatter) own.factor = Factor::kScatter;
    if (rule.timing == Timing::kAfterTumbles) own.factor = Factor::kLastBoard;
    if (rule.ignores_multipliers()) own.factor = Factor::kNone;
    for (const Fraction value : prize.pay.values) {
      own.drawn.push_back(game.to_credits(rule.ignores_multipliers() ? value : value * scale).ticks());
    }
    own.ticks = own.drawn.front();
  }
}

std::int64_t Payer::drawn_ticks(const Batch& batch, int lane, const Prize& prize, int place) const {
  const Choice choice{Choice::Kind::kPay, batch.evaluation, prize.rule.value(), place};
  return terms(prize).drawn[batch.chance->pick(prize.pay.weights, choice, batch.slot(lane))];
}

}  // namespace reelmath
