#include "machine/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "machine/names.hpp"
#include "machine/policy.hpp"
#include "machine/possible.hpp"
#include "machine/prizes.hpp"
#include "machine/tick.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath {
namespace {

int most_lines(const Machine& machine) {
  int most = 0;
  for (const Mode& mode : machine.modes) most = std::max(most, mode.lines.count());
  return most;
}

Settings checked_settings(const Machine& machine, Settings settings) {
  const int lines = most_lines(machine);
  if (settings.lines && lines == 0 && *settings.lines != 0) {
    throw InputError(fmt::format("cannot play {} lines: this machine has no lines", *settings.lines));
  }
  if (settings.lines && lines > 0 && (*settings.lines < 1 || *settings.lines > lines)) {
    throw InputError(fmt::format("cannot play {} lines: this machine takes 1 to {}", *settings.lines, lines));
  }
  if (settings.coins < 1 || settings.coins > machine.max_coins) {
    throw InputError(
        fmt::format("cannot play {} coins: this machine takes 1 to {} (max_coins)", settings.coins, machine.max_coins));
  }
  settings.lines = settings.lines.value_or(lines);
  return settings;
}

Indexed<ModeId, bool> reachable_modes(const Machine& machine, const Indexed<PrizeId, Prize>& prizes, ModeId start) {
  const Indexed<ModeId, std::set<ModeId>> awarded = awarded_modes(machine, prizes);
  Indexed<ModeId, bool> reached(machine.modes.size());
  for (std::vector<ModeId> waiting{start}; !waiting.empty();) {
    const ModeId mode = waiting.back();
    waiting.pop_back();
    if (!reached[mode]) waiting.insert(waiting.end(), awarded[mode].begin(), awarded[mode].end());
    reached[mode] = true;
  }
  return reached;
}

bool carries_a_variable(const Machine& machine, const Mode& mode) {
  const auto is_carried = [&](VariableId id) {
    return machine.declarations.variables[id].lasts == logic::Lifetime::kSession;
  };
  return std::ranges::any_of(mode.hooks, [&](const logic::Script& script) {
    return std::ranges::any_of(script.variables_written, is_carried);
  });
}

Indexed<ModeId, Effects> list_effects(const Machine& machine, const Indexed<PrizeId, Prize>& prizes) {
  Indexed<ModeId, Effects> effects;
  for (const Mode& mode : machine.modes) effects.push_back(effects_of(mode));
  for (const Prize& prize : prizes) {
    const auto keeps_cells = [&](Grant grant) {
      return grant.mode != prize.mode && !machine.modes[grant.mode].kept_from_trigger().empty();
    };
    effects[prize.mode].add_if(!prize.pay.is_certain(), Effect::kDrawnPays);
    effects[prize.mode].add_if(prize.award && std::ranges::any_of(prize.award->values, keeps_cells),
                               Effect::kHandedCells);
  }
  return effects;
}

auto index_prizes(const Machine& machine, const Indexed<PrizeId, Prize>& prizes) {
  Indexed<ModeId, Indexed<RuleId, std::vector<const Prize*>>> index;
  for (const Mode& mode : machine.modes) index.emplace_back(mode.rules.size());
  for (const Prize& prize : prizes) {
    std::vector<const Prize*>& by_count = index[prize.mode][prize.rule];
    by_count.resize(prize.count);
    by_count.push_back(&prize);
  }
  return index;
}

/// Leaves the mean as it was, so that the prize wins the same lines.
void pay_only(const Payout* payout, Prize& prize, Mode& mode) {
  Rule& rule = mode.rules[prize.rule];
  rule.counting.takes_largest = rule.collect;
  if (payout == nullptr) {
    prize.pay = Draw<Fraction>::certain(0);
    return;
  }
  for (Fraction& value : prize.pay.values) value = value == payout->pay ? 1 : 0;
  prize.least_value = payout->least_value;
  if (payout->even_unpaid && !rule.is_on_lines() && could_multiply_by_zero(mode)) rule.fixed = true;
}

/// Takes out what can bear neither on a pay nor on an award, which saves both engines most of their work.
void drop_idle_rules(Mode& mode, Indexed<RuleId, std::vector<const Prize*>>& prizes) {
  constexpr Effects kBlindToWins = (kOfOneSpin | kFeatureEffects) - Effect::kTumbles - Effect::kMeterByWins;
  if (!effects_of(mode).within(kBlindToWins)) return;
  const auto is_idle = [](const Prize* prize) {
    return prize == nullptr || (!prize->award && std::ranges::max(prize->pay.values) == 0);
  };
  bool lines_matter = false;
  for (const RuleId id : mode.rules.ids()) {
    const bool idle = std::ranges::all_of(prizes[id], is_idle);
    Rule& rule = mode.rules[id];
    if (rule.is_on_lines()) {
      lines_matter = lines_matter || !idle;
    } else if (idle) {
      prizes[id].clear();
      rule.collect = rule.counting.takes_largest = false;
    }
  }
  if (!lines_matter) mode.lines.clear();
}

}  // namespace

Game::Game(Machine machine, const Settings& settings) {
  const auto data = std::make_shared<Data>();
  data_ = data;
  data->settings = checked_settings(machine, settings);
  for (Mode& mode : machine.modes) mode.lines.resize(std::min(mode.lines.count(), *data->settings.lines));

  const Fraction one_coin_bet = machine.bet.value_or(machine.base().lines.count());
  const Bet chosen = settings.bet ? bet_named(machine, *settings.bet) : Bet();
  data->bet = one_coin_bet * settings.coins;
  data->cost = data->bet * chosen.cost;
  data->start = chosen.start;
  data->strategy = Strategy(settings.choose, machine.declarations.choices);
  data->settings.choose = data->strategy.words();
  data->settings.set = machine.overrides;
  data->prizes = list_prizes(machine, one_coin_bet, settings.coins);
  data->prize_index = index_prizes(machine, data->prizes);
  data->effects = list_effects(machine, data->prizes);
  data->reachable = reachable_modes(machine, data->prizes, chosen.start.mode);

  for (const ModeId id : machine.modes.ids()) {
    data->has_logic = data->has_logic || (can_reach(id) && !machine.modes[id].hooks.empty());
    data->has_sessions = data->has_sessions || (can_reach(id) && carries_a_variable(machine, machine.modes[id]));
  }
  const Fraction cap_credits = machine.max_win.value_or(0) * data->bet;
  data->ticks_per_credit =
      checked_lcm(ticks_for_wins(machine, data->prizes, settings.coins), cap_credits.denominator());
  if (machine.max_win) data->cap = to_credits(cap_credits);
  data->machine = std::move(machine);
}

Game Game::following(Policy policy) const {
  Game game = *this;
  game.policy_ = std::make_shared<Policy>(std::move(policy));
  return game;
}

Game Game::paying_only(std::span<const Payout> payouts) const {
  if (!has_logic()) return with_rules_paying_only(payouts);
  return marked([&](Data& data) {
    data.counted_payouts.emplace(payouts.begin(), payouts.end());
    for (Effects& effects : data.effects) effects |= Effect::kCountedPayouts;
  });
}

Game Game::with_rules_paying_only(std::span<const Payout> payouts) const {
  return marked([&](Data& data) {
    for (Prize& prize : data.prizes) {
      const auto payout = std::ranges::find(payouts, prize.id, &Payout::prize);
      pay_only(payout != payouts.end() ? &*payout : nullptr, prize, data.machine.modes[prize.mode]);
    }
    data.prize_index = index_prizes(data.machine, data.prizes);
    for (const ModeId id : modes().ids()) drop_idle_rules(data.machine.modes[id], data.prize_index[id]);
    data.effects = list_effects(data.machine, data.prizes);
  });
}

Game Game::marked(const std::function<void(Data&)>& mark) const {
  const auto data = std::make_shared<Data>(*data_);
  data->prize_index = index_prizes(data->machine, data->prizes);
  mark(*data);
  data->cap.reset();
  data->counts_unpaid_wins = false;
  Game game = *this;
  game.data_ = data;
  return game;
}

const Prize* Game::prize_past_list(ModeId mode_id, RuleId rule_id, int count) const {
  const Rule& rule = mode(mode_id).rules[rule_id];
  const std::vector<const Prize*>& listed = data_->prize_index[mode_id][rule_id];
  const int last = listed.empty() ? 0 : listed.back()->count;
  if (rule.pays.find(count) == rule.pays.find(last) && rule.awards.find(count) == rule.awards.find(last))
    return listed.empty() ? nullptr : listed.back();
  if (count <= limits::kListedCount || (rule.pays.find(count) == nullptr && rule.awards.find(count) == nullptr))
    return nullptr;
  throw InputError(fmt::format("the rule {} has a count of {}, and its table may tell counts apart only up to {}",
                               in_quotes(rule.name), count, limits::kListedCount));
}

Credits Game::to_credits(Fraction amount) const {
  const Fraction ticks = amount * ticks_per_credit();
  if (!ticks.is_whole()) throw std::logic_error("a win of " + amount.to_string() + " is no whole number of ticks");
  return Credits(ticks.numerator());
}

}  // namespace reelmath
