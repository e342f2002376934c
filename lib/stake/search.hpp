#pragma once

#include "simulate/simulator.hpp"
#include "stake/payouts.hpp"

namespace reelmath::stake {

/// A round of the seed, known only by its win.
struct Sighting {
  std::uint64_t round = 0;
  Credits win;  // before the cap
};

/// "round 17".
std::string name_of(const Sighting& sighting);

/// As many as the search keeps for each feature, beside those in its bands.
constexpr std::size_t kRoundsOfFeature = 8;

/// What a long run has found. Each list is of the first rounds of its kind, in order, so it is a fair sample of them.
/// No list has a round whose win is rounded to nothing.
struct Findings {
  std::uint64_t rounds = 0;  // that were played
  Bands bands;
  std::vector<std::vector<Sighting>> by_band;
  Indexed<ModeId, std::vector<Sighting>> by_feature;
  Sighting best;
  Indexed<PrizeId, bool> was_won;
  std::optional<Credits> ceiling;

  /// Forgets the rounds that win more.
  void end_at(Credits most);
};

/// Plays the seed's rounds on the kernels. The threads change nothing. Throws InputError or Interrupted.
Findings search_rounds(const Game& game, const Payouts& payouts, Simulator& simulator, const Options& options,
                       const RunControl& control);

}  // namespace reelmath::stake
