#include "play/show/show.hpp"

namespace reelmath::play {

Show::Show(Game game, Round round, Picture before)
    : game_(std::move(game)), round_(std::move(round)), before_(std::move(before)) {
  Credits won;
  for (int spin = 0; spin < std::ssize(round_.spins); ++spin) add_spin(spin, won);
  Scene last = scenes_.back();
  last.won = round_.win;
  add_scene(Scene::Kind::kResult, round_.win > Credits() ? 1.4 : 0.3, last);
}

const Scene& Show::scene_at(double time) const {
  return *std::prev(std::ranges::upper_bound(scenes_, std::max(time, 0.0), {}, &Scene::start));
}

void Show::add_scene(Scene::Kind kind, double duration, Scene place) {
  place.kind = kind;
  place.start = scenes_.empty() ? 0 : scenes_.back().end();
  place.duration = duration;
  scenes_.push_back(place);
}

void Show::add_spin(int index, Credits& won) {
  using enum Scene::Kind;
  const Spin& spin = round_.spins[index];
  Scene place{.spin = index, .won = won};
  if (spin.before.spins_played == 0 && (index > 0 || spin.mode != kBaseMode)) add_scene(kFeature, 1.4, place);
  add_scene(kRoll, plan_motion(game_, spin).back().duration, place);
  if (has_mystery(index)) add_scene(kReveal, 0.8, place);

  for (const Evaluation& board : spin.evaluations) {
    if (board.shown() != board.board) add_scene(kExpand, 0.7, place);
    // Many wins share the time of a few.
    const double each = std::clamp(3.2 / static_cast<double>(board.wins.size() + 1), 0.2, 0.9);
    for (place.win = 0; place.win < std::ssize(board.wins); ++place.win) {
      place.won += board.wins[place.win].amount;
      add_scene(kWin, each, place);
    }
    if (&board == &spin.evaluations.back()) break;
    add_scene(kTumble, 0.6, place);
    ++place.evaluation;
  }
  if (round_.spins.size() > 1) add_scene(kRest, 0.5, place);
  won = place.won;
}

}  // namespace reelmath::play
