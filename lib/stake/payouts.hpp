#pragma once

#include <string>
#include <vector>

#include "machine/game.hpp"
#include "stake/options.hpp"

namespace reelmath::stake {

/// Stake Engine's unit of money: a hundredth of the plain bet.
using Cents = std::int64_t;
constexpr Cents kBet = 100;
/// A round's payout is a multiple of this.
constexpr Cents kStep = 10;

inline double in_bets(Cents amount) { return static_cast<double>(amount) / kBet; }

/// Turns a game's wins into Stake Engine's amounts.
class Payouts {
 public:
  Payouts(const Game& game, Rounding rounding);

  /// What a round with that win pays, under the cap. A win that does not fit is rounded down, unless to the nearest.
  Cents of(Credits win) const;
  /// The least win that pays so much, whatever the cap.
  Credits least_paying(Cents payout) const;
  /// A part of a round's win, to the nearest cent.
  Cents nearest_cent(Credits amount) const;
  bool is_rounded(Credits win) const;
  bool vanishes(Credits win) const { return win > Credits() && of(win) == 0; }
  bool is_refused(Credits win) const { return rounding_ == Rounding::kRefuse && is_rounded(win); }
  /// Throws the InputError for such a win. `round` says which round has it.
  [[noreturn]] void refuse(Credits win, const std::string& round) const;

  std::optional<Cents> cap() const { return cap_; }
  /// Of a round.
  double cost() const { return (game_.cost() / game_.bet()).to_double() * kBet; }

 private:
  /// A win in steps, as a whole part and a remainder over `step_.numerator()`.
  std::pair<Int128, Int128> steps_in(Credits win) const;

  Game game_;
  Rounding rounding_;
  Fraction step_;  // in ticks
  std::optional<Cents> cap_;
};

/// Payouts in bands that are about a quarter wide. Band 0 is no win, and the last is `top` and all above it.
class Bands {
 public:
  explicit Bands(std::optional<Cents> top);

  std::size_t size() const { return starts_.size(); }
  std::size_t of(Cents payout) const;
  Cents start(std::size_t band) const { return starts_[band]; }

 private:
  std::vector<Cents> starts_;
};

}  // namespace reelmath::stake
