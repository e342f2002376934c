#include "exact/endless.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exact/analyze.hpp"
#include "exact/round_moments.hpp"
#include "exact/spin_moves.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath {
namespace {

/// The mean spins that one spin awards in the modes that `counts` accepts.
template <typename Counts>
double new_spins(const SpinLaw& law, const Counts& counts) {
  double spins = 0;
  for (const SpinLaw::Branch& branch : law.branches) {
    for (const Start& start : branch.sequel.starts) {
      if (counts(start.grant.mode)) spins += total_probability(branch.wins) * start.grant.spins;
    }
  }
  return spins;
}

[[noreturn]] void throw_endless(const std::vector<std::string>& culprits) {
  throw InputError(
      fmt::format("the retriggers never end, so a round has no finite expected length: {}. Award fewer "
                  "spins, make the award rarer, or set \"retrigger\": false or \"max_spins\"",
                  joined(culprits, "; ")));
}

std::string culprit(const Mode& mode, double spins) {
  return fmt::format("mode {} awards {:.4g} new spins per spin", in_quotes(mode.name), spins);
}

constexpr double kStepsToCheckLength = 2e7;

/// Where only scatters are left, all other symbols can be one, which leaves far fewer columns to list.
void merge_idle_symbols(Mode& mode, SymbolSet telling) {
  const auto is_scatter = [](const Rule& rule) { return rule.kind == RuleKind::kScatter; };
  if (!std::ranges::all_of(mode.rules, is_scatter) || !mode.replacements.empty() || !mode.expansions.empty()) return;
  for (const Rule& rule : mode.rules) telling.add(rule.selector);
  std::optional<SymbolId> idle;
  for (ReelSet& set : mode.reel_sets.values) {
    for (ReelSource& reel : set.reels) {
      for (SymbolId& symbol : reel.strip.symbols) {
        if (!telling.contains(symbol)) symbol = *(idle = idle.value_or(symbol));
      }
    }
  }
}

/// The game without the rules and keys that have no bearing on how many spins are awarded. Without `with_tumbles`,
/// each spin is cut short after its first board, and so can only award fewer.
Game awards_only(const Game& game, bool with_tumbles) {
  Machine machine = game.machine();
  machine.bet = game.bet() / game.settings().coins;
  machine.max_win.reset();
  SymbolSet sticky;
  for (const Mode& mode : machine.modes) sticky.add(mode.sticky);
  for (Mode& mode : machine.modes) {
    if ((mode.tumble && with_tumbles) || !effects_of(mode).within(kOfOneSpin | kFeatureEffects)) continue;
    const bool lines_award = std::ranges::any_of(
        mode.rules, [](const Rule& rule) { return rule.is_on_lines() && !rule.awards.entries.empty(); });
    std::erase_if(mode.rules, [&](const Rule& rule) {
      if (rule.is_on_lines()) return !lines_award;
      return rule.awards.entries.empty() || (mode.tumble && rule.timing == Timing::kAfterTumbles);
    });
    mode.tumble.reset();
    if (lines_award) continue;
    mode.meter.reset();
    mode.boosts.clear();
    merge_idle_symbols(mode, sticky);
  }
  return Game(std::move(machine), game.settings());
}

void require_finite_if_quick(const Game& game) {
  const RunControl quiet;
  Budget budget(kStepsToCheckLength, quiet);
  try {
    SpinMoves moves(game, SpinLaws::Method::kAny, budget);
    const FeatureGraph graph = build_feature_graph(game, moves, budget);
    if (!rational_spins(game, graph, budget)) node_visits(game, graph, budget);
  } catch (const OverBudget&) {
    // The limit on a round's spins will stop an endless one.
  }
}

}  // namespace

Indexed<ModeId, bool> modes_on_award_cycles(const Game& game) {
  std::vector<std::vector<int>> awarded(game.modes().size());
  for (const Prize& prize : game.prizes()) {
    if (!prize.award || !game.can_reach(prize.mode)) continue;
    for (const Grant& grant : prize.award->values) awarded[prize.mode.value()].push_back(grant.mode.value());
  }
  Indexed<ModeId, bool> cyclic(awarded.size());
  for (const Component& component : components_of(awarded)) {
    for (const int mode : component.nodes) cyclic[ModeId(mode)] = component.is_cyclic;
  }
  return cyclic;
}

void throw_endless_features(const Game& game, const FeatureGraph& graph) {
  const Indexed<ModeId, bool> cyclic = modes_on_award_cycles(game);
  std::map<ModeId, double> most;
  for (const FeatureGraph::Node& node : graph.nodes) {
    if (node.law == nullptr || !cyclic[node.mode]) continue;
    most[node.mode] = std::max(most[node.mode], new_spins(*node.law, [&](ModeId mode) { return cyclic[mode]; }));
  }
  if (most.empty() || game.has_logic())
    throw InputError(fmt::format("a round lasts more than {} spins on average", limits::kSpinsInRound));
  std::vector<std::string> culprits;
  culprits.reserve(most.size());
  for (const auto& [mode, spins] : most) culprits.push_back(culprit(game.mode(mode), spins));
  throw_endless(culprits);
}

void require_feature_can_end(const Game& game, ModeId id, const FeatureState& state, const SpinLaw& law) {
  // Under any other effect, such as a limit on its spins, a feature may end though it awards a spin for each.
  if (!game.has_feature_state(id) || !game.effects(id).within(kBlindToSpinsPlayed)) return;
  const Mode& mode = game.mode(id);
  for (const SpinLaw::Branch& branch : law.branches) {
    const Ending& ending = branch.sequel.ending;
    if (ending.state.held.size() > state.held.size() || (mode.reset_spins && ending.all_held)) return;
  }
  const double spins = new_spins(law, [&](ModeId awarded) { return awarded == id; });
  if (spins < 1 - 1e-13) return;
  throw_endless(
      {culprit(mode, spins) + (state.held.empty() ? "" : " once it holds " + counted(state.held.size(), "cell"))});
}

void require_finite_rounds(const Game& game) {
  for (const ModeId mode : game.modes().ids()) {
    if (game.can_reach(mode) && game.effects(mode).has_any(kOfLogic)) return;
  }
  const Indexed<ModeId, bool> cyclic = modes_on_award_cycles(game);
  if (std::ranges::count(cyclic, true) == 0) return;
  if (std::ranges::any_of(game.modes(), [](const Mode& mode) { return mode.tumble.has_value(); })) {
    require_finite_if_quick(awards_only(game, true));
  }
  require_finite_if_quick(awards_only(game, false));
}

}  // namespace reelmath
