#include "exact/analyze.hpp"

#include <algorithm>
#include <cmath>

#include "exact/payout_chance.hpp"
#include "exact/round_means.hpp"
#include "exact/round_moments.hpp"
#include "exact/round_wins.hpp"
#include "exact/spin_moves.hpp"
#include "machine/logic_facts.hpp"
#include "stats/blank_result.hpp"

namespace reelmath {
namespace {

/// Each further try, after the whole has failed, starts from the laws that are known by then.
constexpr double kStepsOfFurtherTry = Budget::kDefaultSteps / 4;

SpinLaws::Method method_for(const Game& game, const AnalysisOptions& options) {
  if (options.enumerate) return SpinLaws::Method::kPlainEvaluator;
  const bool needs_distribution = game.cap() || (options.distribution && !options.distribution_is_optional) ||
                                  logic_can(game, logic::Use::kReadsRoundWin);
  return needs_distribution ? SpinLaws::Method::kWithDistribution : SpinLaws::Method::kAny;
}

/// The mean ticks of the first spins that the graph leaves open.
double mean_of_openings(const FeatureGraph& graph) {
  double ticks = 0;
  for (const auto& entry : graph.open) ticks += entry.second.ticks;
  return ticks;
}

void apply_cap(RoundWins& wins, const RoundWins::Moments& uncapped, double cost, Result& result) {
  CapRow& cap = result.cap.value();
  cap.probability = {wins.probability_of_cap()};
  if (cap.probability.value == 0) cap.rarer_than = wins.unmeasured_at_cap() + result.left_out;
  if (!wins.may_pass_cap()) return;
  const RoundWins::Moments capped = wins.capped(uncapped);
  cap.rtp = {std::min(0.0, capped.mean / cost - result.rtp.value)};
  result.rtp.value = std::min(result.rtp.value, capped.mean / cost);
  result.rtp_exact.reset();
  result.std_dev = {std::sqrt(capped.variance) / cost};
}

}  // namespace

struct Analyst::Work {
  Work(const Game& of, const AnalysisOptions& wanted, const RunControl& control)
      : game(of),
        options(wanted),
        budget(options.unlimited || options.enumerate ? Budget::kUnlimited : Budget::kDefaultSteps, control),
        moves(game, method_for(game, options), budget) {}

  Result figures_of(const FeatureGraph& graph) {
    const RoundMeans means = RoundMeans::of(game, graph, budget);
    const double cost = to_double(to_mpq(game.cost()) * game.ticks_per_credit());
    Result result = blank_result(game);
    means.write_to(game, result);
    result.rtp.value -= mean_of_openings(graph) / cost;
    for (const ModeId mode : game.modes().ids()) {
      if (means.spins[mode] > 0)
        result.modes[mode.value()].entry_probability = {entry_probability(graph, mode, budget)};
    }
    if (graph.open.empty()) {
      if (options.unreached_rows) set_unreached_frequencies(game, means, budget.control(), result);
      add_jackpots(game, result);
      result.top_award_probability = known_top_award_chance(game, moves.laws(), budget.control());
    }
    result.hit_frequency = {hit_probability(graph, budget)};
    result.base_hit_frequency = {std::min(1.0, graph.nodes[FeatureGraph::kRound].hit_probability)};

    const RoundWins::Moments uncapped{result.rtp.value * cost, round_variance(graph, budget)};
    result.std_dev = {std::sqrt(uncapped.variance) / cost};
    if (!lists_wins(graph)) return result;
    if (graph.open.empty()) before_cap = result;
    RoundWins wins(game, graph, means.is_rational ? node_visits(game, graph, budget) : means.visits, budget);
    try {
      if (result.cap) apply_cap(wins, uncapped, cost, result);
    } catch (const OverBudget&) {
      if (!graph.open.empty()) throw;
      budget.renew(kStepsOfFurtherTry);
      const auto [least, most] = wins.bounds_on_cut(uncapped.mean);
      before_cap.value().cap.value().rtp.interval = {-most / cost, -least / cost};
      throw;
    }
    if (options.distribution) result.distribution = wins.distribution(budget.control());
    return result;
  }

  bool lists_wins(const FeatureGraph& graph) const {
    if (!std::ranges::all_of(graph.nodes, &FeatureGraph::Node::has_distribution)) return false;
    if (game.cap() || !options.distribution) return game.cap().has_value();
    return !options.distribution_is_optional || budget.is_unlimited() || !RoundWins::is_slow_to_list(graph);
  }

  /// Gives up the mode that was past the budget or, where none was by itself, every feature. Returns false if there is
  /// no more to give up.
  bool give_up(std::set<ModeId>& unsolved) const {
    if (!failure || failure->is_of_first_spin) return false;
    const std::size_t before = unsolved.size();
    for (const ModeId mode : game.modes().ids()) {
      if (failure->mode.value_or(mode) == mode) unsolved.insert(mode);
    }
    return unsolved.size() > before;
  }

  const Game& game;
  AnalysisOptions options;
  Budget budget;
  SpinMoves moves;
  std::optional<OverBudget> failure;  // the last
  std::optional<Result> before_cap;   // in case it is the cap that fails
};

Analyst::Analyst(const Game& game, const AnalysisOptions& options, const RunControl& control)
    : work_(std::make_unique<Work>(game, options, control)) {}

Analyst::~Analyst() = default;

Result Analyst::whole() try {
  const Game& game = work_->game;
  require_answers(game);
  const auto has_state = [](const Mode& mode) { return !effects_of(mode).within(kOfOneSpin); };
  // Enumeration and features with state would find an endless round only after much work.
  if (work_->options.enumerate || std::ranges::any_of(game.modes(), has_state)) require_finite_rounds(game);
  return work_->figures_of(build_feature_graph(game, work_->moves, work_->budget));
} catch (const OverBudget& failure) {
  work_->failure = failure;
  throw;
}

std::optional<PartialAnalysis> Analyst::in_part() {
  // In a bought feature every round is a trigger.
  if (work_->game.has_sessions() || work_->game.start().spins > 1) return std::nullopt;
  for (std::set<ModeId> unsolved; work_->give_up(unsolved);) {
    if (std::optional<PartialAnalysis> found = in_part(unsolved)) return found;
  }
  return std::nullopt;
}

std::optional<PartialAnalysis> Analyst::in_part(const std::set<ModeId>& unsolved) try {
  work_->budget.renew(kStepsOfFurtherTry);
  FeatureGraph graph = build_feature_graph(work_->game, work_->moves, work_->budget, unsolved);
  PartialAnalysis found{.solved = work_->figures_of(graph), .unsolved = unsolved};
  for (auto& entry : graph.open) found.open.push_back(std::make_shared<Openings>(std::move(entry.second)));
  return found;
} catch (const OverBudget& failure) {
  work_->failure = failure;
  return std::nullopt;
}

std::optional<Result> Analyst::means_alone() try {
  if (work_->before_cap) return work_->before_cap;
  const Game& game = work_->game;
  work_->budget.renew(kStepsOfFurtherTry);
  const std::optional<RoundMeans> means = RoundMeans::without_state(game, work_->moves.laws(), work_->budget);
  if (!means) return std::nullopt;
  Result result = blank_result(game);
  means->write_to(game, result);
  return result;
} catch (const OverBudget&) {
  return std::nullopt;
}

Result analyze(const Game& game, const AnalysisOptions& options, const RunControl& control) {
  return Analyst(game, options, control).whole();
}

}  // namespace reelmath
