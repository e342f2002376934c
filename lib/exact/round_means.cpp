#include "exact/round_means.hpp"

#include "exact/analyze.hpp"
#include "exact/round_moments.hpp"
#include "machine/relevance.hpp"
#include "stats/blank_result.hpp"

namespace reelmath {
namespace {

void add_spins_of(const SpinLaw& law, const mpq_class& spins, PrizeMeans& sums) {
  for (const auto& [prize, mean] : law.means) {
    sums[prize].hits += spins * mean.hits;
    sums[prize].paid += spins * mean.paid;
  }
}

/// Gives a mode's rows their frequencies and hits, from the law that all its spins have.
void set_frequencies(const Game& game, ModeId mode, const SpinLaw& law, Result& result) {
  const std::optional<mpz_class> cycle = cycle_of(game.mode(mode));
  for (RuleRow& row : result.rules) {
    if (game.prizes()[row.prize].mode != mode) continue;
    const auto mean = law.means.find(row.prize);
    const mpq_class frequency = mean != law.means.end() ? mean->second.hits : 0;
    const mpq_class hits = frequency * cycle.value_or(0);
    row.frequency = {to_double(frequency)};
    if (cycle && law.is_rational && hits.get_den() == 1) row.hits = hits.get_str();
  }
}

std::map<ModeId, const SpinLaw*> laws_without_state(const Game& game, const FeatureGraph& graph) {
  std::map<ModeId, const SpinLaw*> laws;
  for (const FeatureGraph::Node& node : graph.nodes) {
    if (node.law != nullptr && !game.has_feature_state(node.mode)) laws[node.mode] = node.law;
  }
  return laws;
}

}  // namespace

RoundMeans RoundMeans::of(const std::map<ModeId, const SpinLaw*>& laws, Indexed<ModeId, mpq_class> spins) {
  RoundMeans means{.spins = std::move(spins), .laws = laws, .is_rational = true};
  for (const auto& [mode, law] : laws) {
    if (means.spins[mode] > 0) add_spins_of(*law, means.spins[mode], means.prizes);
  }
  return means;
}

RoundMeans RoundMeans::of(const Game& game, const FeatureGraph& graph, Budget& budget) {
  if (auto spins = rational_spins(game, graph, budget)) return of(laws_without_state(game, graph), std::move(*spins));

  RoundMeans means{.spins = Indexed<ModeId, mpq_class>(game.modes().size()),
                   .laws = laws_without_state(game, graph),
                   .visits = node_visits(game, graph, budget)};
  std::map<const SpinLaw*, mpq_class> visits_by_law;  // exact sums, so their order does not matter
  RoundedMeans rounded;
  for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
    const FeatureGraph::Node& node = graph.nodes[index];
    const double visits = means.visits[index];
    if (!node.is_followed) rounded.left_out += visits;
    if (!node.is_followed || visits == 0) continue;
    means.spins[node.mode] += visits;
    if (node.law != nullptr) visits_by_law[node.law] += visits;
    rounded.add(node.means, visits);
  }
  for (const auto& [law, spins] : visits_by_law) {
    budget.spend(200 * static_cast<double>(law->means.size()), "adding up the rules' rows");
    add_spins_of(*law, spins, means.prizes);
  }
  for (const auto& [prize, mean] : rounded.prizes) {
    means.prizes[prize].hits += mean.hits;
    means.prizes[prize].paid += mean.paid;
  }
  means.tracked = std::move(rounded.tracked);
  means.left_out = rounded.left_out;
  return means;
}

std::optional<RoundMeans> RoundMeans::without_state(const Game& game, SpinLaws& laws, Budget& budget) {
  const std::set<ModeId> modes = following_modes(game)[game.start().mode];
  if (std::ranges::any_of(modes, [&](ModeId mode) { return game.has_feature_state(mode); })) return std::nullopt;
  std::map<ModeId, const SpinLaw*> by_mode;
  for (const ModeId mode : modes) {
    if (!(by_mode[mode] = &laws.means_of(mode))->is_rational) return std::nullopt;
  }
  auto spins = rational_spins(game, by_mode, budget);
  return spins ? std::optional(of(by_mode, std::move(*spins))) : std::nullopt;
}

void RoundMeans::write_to(const Game& game, Result& result) const {
  Indexed<ModeId, mpq_class> returns(game.modes().size());
  for (const auto& [prize, mean] : prizes) {
    const ModeId mode = game.prizes()[prize].mode;
    const mpq_class rtp = mean.paid / to_mpq(game.cost());
    result.rules[prize.value()].rtp = {to_double(rtp)};
    if (spins[mode] > 0) result.rules[prize.value()].frequency = {to_double(mean.hits / spins[mode])};
    returns[mode] += rtp;
  }

  mpq_class total;
  for (const ModeId mode : game.modes().ids()) {
    if (spins[mode] == 0) continue;
    result.modes[mode.value()].spins_per_round = {to_double(spins[mode])};
    result.modes[mode.value()].rtp = {to_double(returns[mode])};
    if (laws.contains(mode)) set_frequencies(game, mode, *laws.at(mode), result);
    total += returns[mode];
  }
  result.rtp = {to_double(total)};
  if (is_rational) result.rtp_exact = total.get_num().get_str() + "/" + total.get_den().get_str();

  for (const auto& [key, calls] : tracked)
    result.tracked.push_back({game.declarations().tracks[key.first], key.second, {calls}});
  std::ranges::stable_sort(result.tracked, {}, &TrackedRow::name);
  result.left_out = left_out;
}

void set_unreached_frequencies(const Game& game, const RoundMeans& means, const RunControl& control, Result& result) {
  Budget budget(Budget::kDefaultSteps / 20, control);
  std::optional<SpinLaws> laws;
  for (const ModeId mode : game.modes().ids()) {
    if (means.spins[mode] > 0 || game.has_feature_state(mode)) continue;
    try {
      if (!laws) laws.emplace(game, SpinLaws::Method::kAny, budget);
      set_frequencies(game, mode, laws->of(mode, {}), result);
    } catch (const OverBudget&) {
      control.note("the rows of mode \"" + game.mode(mode).name + "\" are left at 0: no round reaches it");
    } catch (const InputError& error) {
      control.note(std::string("in a mode that no round reaches, ") + error.what());
    }
  }
}

}  // namespace reelmath
