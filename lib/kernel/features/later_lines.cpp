#include "kernel/features/later_lines.hpp"

#include "machine/logic_facts.hpp"
#include "support/errors.hpp"

namespace reelmath {
namespace {

bool nothing_reads_line_wins(const Game& game, ModeId id) {
  using enum Effect;
  constexpr Effects kHandled =
      (kReadings - Effects{kDrawnMultiplier, kBoosts, kLateBoosts, kWildValues}) | kSpinCounts |
      Effects{kTwinReels, kReplacements, kExpansions, kHeldCells, kClosingRules, kHeldByAward, kHooks};
  const logic::Scripts& hooks = game.mode(id).hooks;
  const bool policy_does = game.policy() != nullptr && game.policy()->follows(Cue::Kind::kRoundWin);
  return game.effects(id).within(kHandled) && hooks[logic::Hook::kWin].empty() &&
         hooks.find_all(logic::Op::kWon).empty() &&
         !hooks.uses().has_any({logic::Use::kReadsSpinWin, logic::Use::kWritesMultiplier, logic::Use::kChooses}) &&
         !logic_can(game, logic::Use::kReadsRoundWin) && !policy_does;
}

/// So that a line's win is no more than an amount, and one above 0.
bool lines_only_pay(const Game& game, ModeId id) {
  const Mode& mode = game.mode(id);
  const auto only_pays = [&](const Prize& prize) {
    return prize.mode != id || !game.rule_of(prize).is_on_lines() ||
           (prize.pay.is_certain() && prize.pay.values.front() > 0 && !prize.award);
  };
  return mode.pays_on_lines() && mode.multiplier.values.front() > 0 && std::ranges::all_of(game.prizes(), only_pays) &&
         std::ranges::all_of(mode.wilds, [](const Wild& wild) { return wild.multiplier > 0; });
}

}  // namespace

std::unique_ptr<LaterLines> LaterLines::build(const Game& game, ModeId mode, const LaneOps& ops) try {
  if (game.machine().symbols.count() >= kTableSize || !nothing_reads_line_wins(game, mode) ||
      !lines_only_pay(game, mode))
    return nullptr;
  std::unique_ptr<LaterLines> lines(new LaterLines(game, mode));
  lines->stage_ = make_line_stage({game, mode, game.mode(mode), lines->shape_, lines->factors_, lines->payer_}, ops);
  return lines->stage_ ? std::move(lines) : nullptr;
} catch (const InputError&) {
  return nullptr;  // The tables hold every win, and some win may be too large to count.
}

void LaterLines::pay(Boards& boards, Batch& batch, Ledger& ledger) const {
  std::array<std::int64_t, kBoards + kLanePadding> wins{};
  batch.lanes = std::exchange(boards.count, 0);
  for (std::size_t i = 0; i < starts_.size(); ++i) {
    const std::span<Plane> rows =
        shape_.column(batch.board.data(), Reel(starts_[i] / kPackedSide)).subspan(starts_[i] % kPackedSide);
    batch.ops.split_words(boards.words[i], batch.lanes,
                          rows.first(std::min<std::size_t>(rows.size(), WindowTable::kRowsInWord)));
  }
  batch.evaluation = 0;
  batch.wins = wins.data();
  batch.shown = batch.board.data();
  factors_.run(batch);
  stage_->run(batch);
  stage_->settle(batch);
  Plane& has_won = batch.scratch.front();
  for (int lane = 0; lane < kBoards; ++lane)
    has_won[lane] = static_cast<std::uint8_t>((static_cast<std::uint64_t>(-wins[lane])) >> 63);
  for (const int lane : batch.select(has_won, has_won, has_won)) {
    const int round = boards.spins[lane] / 2;
    ledger.wins[round] = checked_add(ledger.wins[round], wins[lane]);
    ledger.first_spin_hits[round] |= boards.spins[lane] % 2;
  }
}

}  // namespace reelmath
