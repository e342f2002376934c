#pragma once

#include <functional>
#include <stdexcept>

#include "rules/chance.hpp"
#include "rules/events.hpp"
#include "support/errors.hpp"

namespace reelmath {

/// A round that is still going at the limit of spins.
class EndlessRound : public InputError {
 public:
  explicit EndlessRound(const Mode& mode);
};

/// Plays one round with the plain evaluator, and hands over each spin in the order played.
void play_round(const Game& game, Chance& chance, const std::function<void(Spin&)>& on_spin);

/// Plays one round and keeps all of it.
Round play_round(const Game& game, Chance& chance);

/// A feature that is running or waiting to.
struct Feature {
  ModeId mode;
  Memory memory;
};

/// Plays the next spin of the feature on top of a stack, and takes the feature off if that ends it.
Spin play_top_feature(const Game& game, std::vector<Feature>& stack, Chance& chance);

/// Puts the features that a spin starts on a stack, so that the first awarded is on top.
void push_awarded_features(const Game& game, const Spin& spin, std::vector<Feature>& stack);

}  // namespace reelmath
