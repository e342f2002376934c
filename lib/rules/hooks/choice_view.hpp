#pragma once

#include <span>

#include "machine/policy.hpp"
#include "rules/feature_state.hpp"

namespace reelmath {

class Scene;

/// What the player knows at a choice. The stops are no part of it.
class ChoiceView {
 public:
  ChoiceView(const ChoiceSite& site, Scene& scene, std::span<const logic::Value> locals)
      : site_(site), scene_(scene), locals_(locals) {}

  const ChoiceSite& site() const { return site_; }
  std::vector<logic::Value> values_of(std::span<const Cue> cues, const Relevance& relevance) const;
  /// None where the policy does not have this case.
  std::optional<int> advised_option(const Policy& policy) const;

 private:
  logic::Value value_of(Cue cue, const Relevance& relevance) const;
  logic::Value rest_of_spin(const Relevance& relevance) const;

  ChoiceSite site_;
  Scene& scene_;
  std::span<const logic::Value> locals_;
};

/// All that could bear on the choice, the plainest first. The last is `kWaiting`.
std::vector<Cue> possible_cues(const Game& game, const ChoiceSite& site, const Relevance& relevance);

/// The value of `kBoard`, from all its cells.
logic::Value cells_cue(const std::vector<HeldCell>& cells);

/// The value of `kWaiting`.
logic::Value waiting_cue(std::span<const Feature> waiting, const Game& game, const Relevance& relevance);

}  // namespace reelmath
