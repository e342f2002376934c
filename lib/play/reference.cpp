#include "play/reference.hpp"

#include "exact/analyze.hpp"
#include "simulate/simulate.hpp"

namespace reelmath::play {
namespace {

Result long_run_figures(const Game& game, const std::atomic<bool>* stop) {
  const RunControl control{.stop = stop};
  try {
    return analyze(game, {.distribution = false}, control);
  } catch (const OverBudget&) {
    return simulate(game, {.rounds = game.settings().bet ? 100'000U : 2'000'000U}, control);
  }
}

}  // namespace

Reference::Reference(Game game)
    : game_(std::move(game)), result_(std::async(std::launch::async, long_run_figures, game_, &stop_)) {}

const Result* Reference::result() const {
  return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready ? &result_.get() : nullptr;
}

}  // namespace reelmath::play
