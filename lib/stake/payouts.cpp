#include "stake/payouts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath::stake {
namespace {

constexpr std::int64_t kLargestAmount = std::numeric_limits<std::int64_t>::max();

Cents cents_of(Int128 count, Cents each) {
  if (count > kLargestAmount / each) throw InputError("a win is too large for a Stake Engine payout");
  return static_cast<Cents>(count) * each;
}

}  // namespace

Payouts::Payouts(const Game& game, Rounding rounding)
    : game_(game), rounding_(rounding), step_(game.bet() * game.ticks_per_credit() / (kBet / kStep)) {
  if (const std::optional<Credits> cap = game.cap()) cap_ = cents_of(steps_in(*cap).first, kStep);
}

std::pair<Int128, Int128> Payouts::steps_in(Credits win) const {
  const Int128 scaled = Int128{win.ticks()} * step_.denominator();
  return {scaled / step_.numerator(), scaled % step_.numerator()};
}

Cents Payouts::of(Credits win) const {
  const auto [steps, rest] = steps_in(game_.capped(win));
  const bool goes_up = rounding_ == Rounding::kNearest && 2 * rest >= step_.numerator();
  return std::min(cents_of(steps + (goes_up ? 1 : 0), kStep), cap_.value_or(kLargestAmount));
}

Credits Payouts::least_paying(Cents payout) const {
  const Int128 half_steps = Int128{payout / kStep} * 2 - (rounding_ == Rounding::kNearest ? 1 : 0);
  const Int128 divisor = Int128{step_.denominator()} * 2;
  const Int128 ticks = (half_steps * step_.numerator() + divisor - 1) / divisor;
  return Credits(static_cast<std::int64_t>(std::clamp<Int128>(ticks, 0, kLargestAmount)));
}

Cents Payouts::nearest_cent(Credits amount) const {
  const auto [steps, rest] = steps_in(amount);
  return cents_of(steps * kStep + (2 * rest * kStep + step_.numerator()) / (Int128{step_.numerator()} * 2), 1);
}

bool Payouts::is_rounded(Credits win) const { return steps_in(game_.capped(win)).second != 0; }

void Payouts::refuse(Credits win, const std::string& round) const {
  const std::optional<std::string>& bet = game_.settings().bet;
  throw InputError(
      fmt::format("Stake Engine pays only whole tenths of the bet, but {}{} wins {} times the bet. Change the pays or "
                  "the bet, or give --rounding nearest or --rounding down",
                  round, bet ? " of the bet " + in_quotes(*bet) : "",
                  (game_.to_fraction(game_.capped(win)) / game_.bet()).to_string()));
}

Bands::Bands(std::optional<Cents> top) : starts_{0} {
  for (Cents scale = 1; scale < kLargestAmount / 100; scale *= 10) {
    for (const Cents digits : {10, 12, 15, 20, 25, 30, 40, 50, 70}) {
      const Cents start = digits * scale;
      if (start % kStep == 0 && start < top.value_or(kLargestAmount)) starts_.push_back(start);
    }
  }
  if (top > 0) starts_.push_back(*top);
}

std::size_t Bands::of(Cents payout) const { return std::ranges::upper_bound(starts_, payout) - starts_.begin() - 1; }

}  // namespace reelmath::stake
