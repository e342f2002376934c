#pragma once

#include "stake/search.hpp"
#include "stats/result.hpp"
#include "verify/script.hpp"

namespace reelmath::stake {

/// A round that the search did not find, and that loaded dice have made.
struct Constructed {
  std::string name;  // of what it shows
  verify::RoundScript script;
  Credits win;
  double chance = 0;  // that a round of the machine shows the same; 0 where that is not known
};

/// Rounds for the largest win, the prizes and the features that the findings lack, in that order. Throws Interrupted.
std::vector<Constructed> construct_missing(const Game& game, const Payouts& payouts, const Result& figures,
                                           const Findings& found, const RunControl& control);

}  // namespace reelmath::stake
