#pragma once

#include <cmath>

#include "audit/claim.hpp"
#include "tune/aims.hpp"

namespace reelmath::tune {

/// Odds from here on are "never".
constexpr double kLongestOdds = 1e15;

/// A range in which one figure of one wager must end up.
struct Goal {
  audit::Subject subject;
  double low = 0;
  double high = 0;
  Settings settings;
  bool is_held = false;  // nobody asked for it: it keeps a feature's odds near where they were

  bool is_rtp() const { return subject.figure == audit::FigureKind::kRtp && !subject.mode; }
  std::string name() const;
  double middle() const { return (low + high) / 2; }
  /// Throws InputError where the game has no such figure. Any other game that it takes goes to the calculator.
  Figure figure(const Game& game, const Result& result, const Calculator& calculator) const;
  /// From a result with only its means: a number that is about in proportion to the figure, or else constant.
  double sketch(const Game& game, const Result& means) const;
  /// A simulated figure meets the range if its 95% interval lies within it, and misses it if that lies outside.
  /// Held odds need only not miss it.
  Verdict verdict(const Figure& found, bool is_exact) const;

  /// A figure on the scale of the aim.
  double gauged(double value) const { return subject.is_odds() ? std::log(std::min(value, kLongestOdds)) : value; }
  Aim aim() const;
};

/// Reads "LOW..HIGH", where either end may be left out. Throws an InputError that names `flag`.
Goal parse_goal(audit::FigureKind kind, std::string_view range, std::string_view flag);

/// Holds the odds of each feature of a wager near those of its result.
std::vector<Goal> held_odds(const Settings& settings, const Result& result);

/// The same for the commonest win by which each mode that the wager reaches awards itself more spins.
std::vector<Goal> held_retriggers(const Settings& settings, const Game& game, const Result& result);

}  // namespace reelmath::tune
