#pragma once

#include <set>

#include "stake/payouts.hpp"
#include "stats/result.hpp"

namespace reelmath::stake {

/// What every table's weights add up to. Readers that take them as doubles still have them exactly.
constexpr std::uint64_t kTotalWeight = 10'000'000'000'000;

/// What a book's weight depends on.
struct Book {
  Cents payout = 0;
  std::set<ModeId> modes;  // in which it has spins
  double chance = 0;       // a first estimate, or 0
  std::uint64_t weight = 0;
};

/// The machine's odds, in the terms of a table: its wins are rounded, but none to nothing.
struct Odds {
  /// `largest` is the table's largest payout, which stands for any win above it too.
  Odds(const Game& game, const Payouts& payouts, const Result& figures, Cents largest);

  double mean_payout = 0;
  double hit_frequency = 0;
  Indexed<ModeId, double> entries;
  Bands bands;
  std::vector<double> by_band;  // the last is 0 where it is too rare to be known
};

/// Gives the books whole weights that pay the machine's mean. They keep its hit frequency and the odds of its features
/// and max win unless that would cost the mean, and its bands as nearly as is left. Throws InputError where these books
/// cannot have that mean.
void weigh_books(std::vector<Book>& books, const Odds& odds);

}  // namespace reelmath::stake
