#include "play/reference.hpp"

#include "exact/analyze.hpp"
#include "simulate/simulate.hpp"
#include "solve/best_play.hpp"
#include "support/errors.hpp"

namespace reelmath::play {
namespace {

Result long_run_figures(const Game& game, const RunControl& control) {
  try {
    return analyze(game, {.distribution = false}, control);
  } catch (const OverBudget&) {
    return simulate(game, {.rounds = game.settings().bet ? 100'000U : 2'000'000U}, control);
  }
}

/// A player in person is measured against the best play, or against random play where that cannot be found.
Result reference_figures(const Game& game, bool in_person, const std::atomic<bool>* stop) {
  const RunControl control{.stop = stop};
  if (!in_person || game.settings().choose.empty()) return long_run_figures(game, control);
  const auto played_by = [&](const char* strategy) {
    Settings settings = game.settings();
    settings.choose = {strategy};
    return long_run_figures(playable_game(game.machine(), settings, control), control);
  };
  try {
    return played_by("best");
  } catch (const InputError&) {
    return played_by("random");
  }
}

}  // namespace

Reference::Reference(Game game, bool in_person)
    : game_(std::move(game)), result_(std::async(std::launch::async, reference_figures, game_, in_person, &stop_)) {}

const Result* Reference::result() const {
  return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready ? &result_.get() : nullptr;
}

}  // namespace reelmath::play
