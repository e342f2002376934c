#pragma once

#include <array>

#include "stats/result.hpp"
#include "support/run_control.hpp"

namespace reelmath::tune {

/// A player plays until the credits are below one round's cost, or reach the goal, or the rounds are over.
struct Session {
  double credits = 0;
  std::uint64_t rounds = 0;
  std::optional<double> goal;
};

/// How sessions end.
struct Outlook {
  static constexpr int kBands = 16;

  Figure ruin;
  Figure goal_reached;
  Figure ahead;
  Figure mean_rounds;
  Figure mean_credits;
  /// The chance of playing more than 0, 1, ... rounds, as far as the limit. The last is that of being able to go on.
  std::vector<double> survival;
  /// The chances that the final credits lie in each of the equal bands from 0, and last that they are above them all.
  std::array<double, kBands + 1> final_credits{};
  double band_width = 0;
  std::optional<std::uint64_t> sessions;  // none where the figures are exact

  /// The fewest rounds within which that share of the sessions has ended.
  std::uint64_t rounds_percentile(double share) const;
};

struct BankrollOptions {
  std::uint64_t sessions = 10'000;
  std::uint64_t seed = 1;
  bool simulate = false;  // even where exact figures can be had
};

struct Bankroll {
  Game game;
  Result result;  // of one round, with its distribution
  Outlook outlook;
  std::string label;  // what a comparison calls it
};

/// From the exact distribution of wins where there is one and the work is within a budget, and else from sessions of
/// real rounds. Throws InputError for credits below one round's cost or a goal that is not above them.
Bankroll bankroll(const Game& game, const Session& session, const BankrollOptions& options, const RunControl& control);

/// The chance of `length` or more losses in a row, somewhere in that many rounds.
double losing_streak_probability(double hit_frequency, std::uint64_t length, std::uint64_t rounds);
/// The rounds within which an event of that chance has come with that confidence. None if it never comes.
std::optional<double> rounds_to_wait(double probability, double confidence);
/// Of the rounds that win, the share that win less than they cost.
Figure small_win_share(const Result& result);

}  // namespace reelmath::tune
