#pragma once

#include "tune/bankroll.hpp"

namespace reelmath::tune {

/// A session's amounts in ticks. Wins and costs are whole ticks, so a fraction of one in the bankroll stays as it is.
struct Purse {
  Purse(const Game& game, const Session& session);

  std::size_t band_of(std::int64_t ticks) const;
  double credits(double ticks) const { return ticks / ticks_per_credit + odd_credits; }

  double ticks_per_credit;
  std::int64_t start;
  double odd_credits;
  std::int64_t cost;
  std::optional<std::int64_t> goal;
  std::int64_t ceiling;  // where the bands of final credits end
  std::uint64_t rounds;
};

/// None if the work would pass the budget.
std::optional<Outlook> exact_outlook(const Purse& purse, const Result& exact, const RunControl& control);
Outlook simulated_outlook(const Game& game, const Purse& purse, const BankrollOptions& options,
                          const RunControl& control);

}  // namespace reelmath::tune
