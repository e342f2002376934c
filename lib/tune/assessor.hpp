#pragma once

#include <list>
#include <mutex>

#include "tune/goals.hpp"

namespace reelmath::tune {

/// A machine's figures, with their errors, held to the goals.
struct Assessment {
  std::vector<Result> results;  // for each wager, in the order in which the goals name them
  std::vector<Figure> figures;  // for each goal
  std::vector<Verdict> verdicts;

  Verdict verdict() const { return all_met(verdicts); }
  bool is_exact() const { return std::ranges::all_of(results, &Result::is_exact); }
};

/// Gives the figures of changed machines at each wager that the goals name, by the method that suited the original.
class Assessor {
 public:
  static constexpr std::uint64_t kConfirmationLength = 10;  // times the rounds of a design
  static constexpr std::uint64_t kLongestConfirmation = 80;

  struct Options {
    std::uint64_t seed = 1;
    std::uint64_t rounds = 0;  // for each simulated design
    bool simulate = false;
    bool keeps_budget = false;  // an exact game's design is of no use if it is past the budget
  };

  Assessor(const Machine& original, std::vector<Goal> goals, const Options& options, const RunControl& control);

  /// They may be changed and added to, but name no other wager.
  std::vector<Goal>& goals() { return goals_; }
  std::size_t wager_of(const Goal& goal) const;
  std::vector<Result> original_results() const;

  /// Holds results of the machine to the goals as they now are.
  Assessment judge(const Machine& machine, std::vector<Result> results) const;
  /// Afresh, and on a seed that no design has played. A simulation goes on while it leaves the goals undecided.
  Assessment confirm(const Machine& machine, std::uint64_t nth) const;

  /// Every design is simulated on the same seed, so that their differences hold less noise than their figures.
  std::optional<Figures> measure(const Machine& machine) const;
  /// As `Gauges::sketch_near`.
  Gauge<Machine> sketch_near(const Machine& machine, bool by_means_alone) const;
  bool has_quick_sketch() const;

 private:
  struct Wager {
    Settings settings;
    Result original;
    PartialSolution::Plan plan;
    Fraction top_award;
    Fraction listed_top_award;
    std::optional<double> steps_for_means;  // none where they are past the budget
  };
  /// A wager's figures depend only on what its rounds reach, which most changes leave alone.
  struct Known {
    std::size_t wager = 0;
    bool by_means = false;
    Machine reached;
    Result result;
  };

  Wager study(const Machine& original, const Settings& settings) const;
  Game game_of(const Machine& machine, const Wager& wager) const;
  double steps_allowed_for_means(const Wager& wager) const;
  Result work_out(const Game& game, const Wager& wager, bool by_means) const;
  Result result_of(const Game& game, std::size_t wager, bool by_means) const;
  /// Each goal's figure, or a number in proportion to it at the wagers that are sketched.
  std::optional<std::vector<double>> read(const Machine& machine, const std::set<std::size_t>& sketched) const;
  Calculator side_calculator() const;

  std::vector<Goal> goals_;
  Options options_;
  const RunControl& control_;
  RunControl quiet_;
  std::vector<Wager> wagers_;
  mutable std::mutex mutex_;
  mutable std::list<Known> known_;  // the last used first
};

}  // namespace reelmath::tune
