#include "exact/mean_result.hpp"

#include "exact/analyze.hpp"
#include "exact/round_means.hpp"
#include "exact/round_moments.hpp"
#include "exact/spin_moves.hpp"
#include "machine/logic_facts.hpp"
#include "stats/blank_result.hpp"

namespace reelmath {

Result mean_result(const Game& game, Budget& budget) {
  const bool needs_wins = logic_can(game, logic::Use::kReadsRoundWin);
  SpinMoves moves(game, needs_wins ? SpinLaws::Method::kWithDistribution : SpinLaws::Method::kAny, budget);
  std::optional<RoundMeans> means = RoundMeans::without_state(game, moves.laws(), budget);
  if (!means) {
    require_answers(game);
    require_finite_rounds(game);
    means = RoundMeans::of(game, build_feature_graph(game, moves, budget), budget);
  }
  Result result = blank_result(game);
  means->write_to(game, result);
  return result;
}

}  // namespace reelmath
