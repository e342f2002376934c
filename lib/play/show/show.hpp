#pragma once

#include "play/show/band.hpp"
#include "play/show/motion.hpp"
#include "play/show/picture.hpp"

namespace reelmath::play {

/// One step of a round's presentation.
struct Scene {
  enum class Kind { kFeature, kRoll, kReveal, kExpand, kWin, kTumble, kRest, kResult };
  Kind kind = Kind::kRoll;
  int spin = 0;
  int evaluation = 0;
  int win = 0;
  Credits won;  // in the round, with this scene's win
  double start = 0;
  double duration = 0;

  double end() const { return start + duration; }
  /// Whether the spin's board has landed.
  bool has_landed() const { return kind != Kind::kFeature && kind != Kind::kRoll; }
};

/// The reels before the first round.
Picture opening_picture(const Game& game);

/// A round laid out in time. What it shows is a pure function of the seconds since the round began.
class Show {
 public:
  /// `before` is what the reels showed when the round began.
  Show(Game game, Round round, Picture before);

  const Game& game() const { return game_; }
  const Round& round() const { return round_; }
  const std::vector<Scene>& scenes() const { return scenes_; }
  /// When the round is decided and its banner comes up.
  double result_time() const { return scenes_.back().start; }
  double duration() const { return scenes_.back().end(); }

  const Scene& scene_at(double time) const;
  Picture picture_at(double time) const;

 private:
  void add_scene(Scene::Kind kind, double duration, Scene place);
  void add_spin(int index, Credits& won);
  bool has_mystery(int spin) const;
  Band band(int spin, Reel reel) const;

  Picture still(int spin, const Board& board) const;
  Picture last_picture_before(int spin) const;
  Picture feature_picture(int spin) const;
  Picture rolling(int spin, double time) const;
  Picture expanding(const Scene& scene, double share) const;
  Picture tumbling(const Scene& scene, double share) const;

  Game game_;
  Round round_;
  Picture before_;
  std::vector<Scene> scenes_;
};

}  // namespace reelmath::play
