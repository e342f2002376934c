#pragma once

#include "stake/construction.hpp"

namespace reelmath::stake {

/// The rounds that become a mode's books, in this order.
struct Selection {
  struct Pick {
    Sighting sighting;
    /// Its share of the machine's rounds, as far as the search tells.
    double chance = 0;
  };

  std::vector<Pick> picks;  // ascending by round
  std::vector<Constructed> constructed;
  Cents largest = 0;  // of their payouts
};

/// Exactly so many books: the rare rounds, and the rest from each band by the root of its chance, which gives large
/// wins more variety than plain play would. Throws InputError where a win does not fit, or there are too few rounds.
Selection select_books(const Findings& found, std::vector<Constructed> constructed, const Payouts& payouts,
                       std::uint64_t books);

}  // namespace reelmath::stake
