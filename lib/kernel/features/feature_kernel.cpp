#include "kernel/features/feature_kernel.hpp"
#include "logic/limits.hpp"

namespace reelmath {

FeatureKernel::FeatureKernel(const Game& of, const std::vector<ModeId>& taken, const LaneOps& ops)
    : game(of),
      terms(prize_terms(of)),
      program(of),
      ticks_in_unit(checked_multiply(of.ticks_per_credit(), of.settings().coins)),
      modes(of.modes().size()),
      later_lines(of.modes().size()) {
  for (const Weights& weights : game.declarations().draw_weights) draws.emplace_back(weights);
  for (const ModeId mode : taken) {
    modes[mode] = std::make_unique<ModeTables>(game, mode, terms, program);
    const std::int64_t steps = std::max<std::int64_t>(modes[mode]->resets.steps, 1);
    most_spins = static_cast<int>(std::min<std::int64_t>(most_spins, limits::kStepsInRound / 2 / steps));
    later_lines[mode] = LaterLines::build(game, mode, ops);
  }
}

}  // namespace reelmath
