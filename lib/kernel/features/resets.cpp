#include "kernel/features/resets.hpp"

#include <algorithm>

#include "kernel/features/mode_tables.hpp"
#include "logic/limits.hpp"
#include "machine/logic_facts.hpp"

namespace reelmath {
namespace {

void add_start(const Game& game, const bytecode::Program& program, VariableId id, Resets::Starts& starts) {
  const logic::Kind kind = game.declarations().variables[id].type.kind();
  const bytecode::Register index = program.variables[id];
  if (kind == logic::Kind::kList) return starts.lists.push_back(index);
  const bytecode::Register number = kind == logic::Kind::kGrid ? program.grids[index].changed : index;
  starts.numbers.emplace_back(number, program.numbers[number]);
}

void add_variables(const Game& game, const Mode& mode, const bytecode::Program& program, Resets& resets) {
  for (const VariableId id : program.lasting(logic::Lifetime::kRound)) add_start(game, program, id, resets.of_round);
  for (const VariableId id : variables_in_play(game.machine(), mode)) {
    const logic::Lifetime lasts = game.declarations().variables[id].lasts;
    if (lasts == logic::Lifetime::kFeature) add_start(game, program, id, resets.of_feature);
    if (lasts == logic::Lifetime::kSpin) add_start(game, program, id, resets.of_spin);
  }
}

void count_steps(const ModeTables& tables, const bytecode::Program& program, Resets& resets) {
  constexpr std::int64_t kFewSteps = 20'000;
  resets.counts_steps = !tables.mode.hooks[logic::Hook::kWin].empty();
  for (const logic::Hook hook : logic::kHooks) {
    const bytecode::Entry& entry = program.entries[tables.id].at(static_cast<int>(hook));
    const bool repeats = !tables.has_one_board && (hook == logic::Hook::kBoard || hook == logic::Hook::kPaid);
    resets.counts_steps = resets.counts_steps || entry.spends || (repeats && entry.steps > 0);
    resets.steps += entry.steps;
  }
  resets.counts_steps = resets.counts_steps || resets.steps > kFewSteps;
  if (resets.counts_steps) resets.steps = 0;
}

}  // namespace

Resets resets_of(const Game& game, const ModeTables& tables, const bytecode::Program& program) {
  using enum bytecode::Kept;
  using logic::Use;
  const Mode& mode = tables.mode;
  const WholeFactors& factors = tables.factors;
  const logic::Uses uses = mode.hooks.uses();
  Resets resets{.counts_spins_played = uses.has_any({Use::kReadsSpinsPlayed, Use::kChooses}) || mode.max_spins ||
                                       !mode.hooks[logic::Hook::kFeatureStart].empty()};
  count_steps(tables, program, resets);
  const auto start = [&](bytecode::Register index, std::int64_t number, bool changes = false,
                         Resets::Starts Resets::*when = nullptr) {
    (changes ? resets.*when : resets.of_mode).numbers.emplace_back(index, number);
  };
  const std::int64_t board_factor = checked_multiply(factors.drawn.front(), factors.meter_start);
  start(kSpinsInRound, 0, true, &Resets::of_round);
  if (game.has_logic()) start(kSteps, 0, true, &Resets::of_round);
  start(kRoundWin, 0, uses.has_any({Use::kReadsRoundWin, Use::kChooses}), &Resets::of_round);
  start(kWin, 0, true, &Resets::of_feature);
  start(kFeatureWin, 0, uses.has(Use::kReadsFeatureWin), &Resets::of_feature);
  start(kPayouts, 0, tables.counts_payouts, &Resets::of_feature);
  start(kSpinsPlayed, 0, resets.counts_spins_played, &Resets::of_feature);
  start(kMeter, factors.meter_start, mode.meter.has_value(), &Resets::of_feature);
  for (const bytecode::Register cells : {kHeld, kValued, kCopied, kUndrawn})
    start(cells, 0, tables.holds_cells, &Resets::of_feature);
  start(kDraws, 0, uses.has_any({Use::kDraws, Use::kChooses, Use::kWritesSymbols, Use::kNudges}), &Resets::of_spin);
  start(kWindow, std::bit_cast<std::int64_t>(tables.window), !tables.strips.has_one_window, &Resets::of_spin);
  start(kMultiplier, program.scale, factors.by_logic, &Resets::of_spin);
  start(kTumbles, 0, !tables.has_one_board, &Resets::of_spin);
  start(kTumbleFactor, factors.tumble.front(), factors.tumble.size() > 1, &Resets::of_spin);
  start(kReelSet, 0);
  start(kDrawnFactor, factors.drawn.front());
  start(kBoardFactor, board_factor);
  start(kFactor, checked_multiply(board_factor, factors.tumble.front()));
  add_variables(game, mode, program, resets);
  return resets;
}

}  // namespace reelmath
