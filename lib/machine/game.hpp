#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <functional>
#include "machine/machine.hpp"
#include "machine/strategy.hpp"

namespace reelmath {

struct Policy;

/// What a player chooses. The variant is chosen when the machine is read.
struct Settings {
  std::optional<int> lines;  // none: all
  int coins = 1;
  std::optional<std::string> bet;
  std::vector<std::string> choose;  // the words of a Strategy
  std::vector<std::string> set;     // a Game fills in its machine's overrides, for results to record
  bool operator==(const Settings&) const = default;
};

using PrizeId = Index<struct PrizeTag>;

/// What one rule of one mode gives for one count: a row of the PAR table.
struct Prize {
  PrizeId id;
  ModeId mode;
  RuleId rule;
  int count = 0;       // 0 where the rule has no counts
  Draw<Fraction> pay;  // in credits, with the rule's unit and the coins applied
  mpq_class exact_mean_pay;
  Fraction mean_pay;                    // rounded, where long weights make it too long
  double rough_mean_pay = 0;            // for speed
  std::optional<Award> award;           // none where the mode has no retrigger
  std::optional<Fraction> least_value;  // as in Payout; only `Game::paying_only` sets it

  /// What the values that a collecting rule has gathered multiply the pay by.
  Fraction collected(Fraction values) const { return least_value ? Fraction(values >= *least_value ? 1 : 0) : values; }
};

/// The wins of a prize that draw one of its pays.
struct Payout {
  PrizeId prize;
  Fraction pay;
  /// For a rule that collects: only the wins with a cell that is worth this much.
  std::optional<Fraction> least_value;
  /// Also those that are multiplied by 0. A rule on lines has none, as such a multiplier decides its contests too.
  bool even_unpaid = false;
};

/// A machine as it is played: with the lines, coins and bet chosen. Immutable, and cheap to copy.
class Game {
 public:
  /// Throws InputError for settings that the machine does not offer.
  explicit Game(Machine machine, const Settings& settings = {});

  /// A game that plays the same boards and awards from the same chance, but in which only these wins pay anything. So
  /// its hit frequency, from either engine, is the chance that a round has one of them. Its other figures mean nothing.
  Game paying_only(std::span<const Payout> payouts) const;
  /// Logic may read any win, so its `paying_only` game pays them all, and the evaluator then leaves out the others.
  const std::optional<std::vector<Payout>>& counted_payouts() const { return data_->counted_payouts; }
  /// The kind of `paying_only` that changes the pay table, for modes whose hooks read no win. Their pays still pay.
  Game with_rules_paying_only(std::span<const Payout> payouts) const;
  /// Whether a win that pays nothing is of interest, as it is for the hit frequency of the paid spin.
  bool counts_unpaid_wins() const { return data_->counts_unpaid_wins; }

  /// The machine, in which each mode keeps only the lines played.
  const Machine& machine() const { return data_->machine; }
  const Indexed<ModeId, Mode>& modes() const { return machine().modes; }
  const Mode& mode(ModeId id) const { return modes()[id]; }
  const logic::Declarations& declarations() const { return machine().declarations; }
  const Strategy& strategy() const { return data_->strategy; }
  /// The answers to the choices that the strategy leaves open. Null until `with_policy` has looked for them.
  const Policy* policy() const { return policy_.get(); }
  Game following(Policy policy) const;
  /// Whether a mode that rounds can reach has hooks, and whether those carry a variable from round to round.
  bool has_logic() const { return data_->has_logic; }
  bool has_sessions() const { return data_->has_sessions; }

  /// The settings, with `lines` filled in: 0 where no mode has any.
  const Settings& settings() const { return data_->settings; }

  /// The plain bet at the coins played, in credits.
  Fraction bet() const { return data_->bet; }
  /// What one round costs, in credits.
  Fraction cost() const { return data_->cost; }
  /// The feature that a round starts with.
  Grant start() const { return data_->start; }
  std::optional<Credits> cap() const { return data_->cap; }
  Credits capped(Credits win) const { return cap() ? std::min(win, *cap()) : win; }
  /// Whether the start or some chain of awards leads to the mode.
  bool can_reach(ModeId id) const { return data_->reachable[id]; }

  Effects effects(ModeId id) const { return data_->effects[id]; }
  /// Whether a feature of this mode is more than so many independent spins.
  bool has_feature_state(ModeId id) const { return !effects(id).within(kOfOneSpin); }

  /// Every prize, in the order of mode, rule and count.
  const Indexed<PrizeId, Prize>& prizes() const { return data_->prizes; }
  /// Null where that count neither pays nor awards.
  const Prize* prize(ModeId mode_id, RuleId rule_id, int count) const {
    const std::vector<const Prize*>& by_count = data_->prize_index[mode_id][rule_id];
    return count < std::ssize(by_count) ? by_count[count] : nullptr;
  }
  /// The prize that a win of that count gets. Copies can take a count past the last that is listed, which then serves.
  const Prize* prize_won(ModeId mode_id, RuleId rule_id, int count) const {
    const bool is_listed = count < std::ssize(data_->prize_index[mode_id][rule_id]);
    return is_listed || !effects(mode_id).has(Effect::kCopies) ? prize(mode_id, rule_id, count)
                                                               : prize_past_list(mode_id, rule_id, count);
  }
  const Rule& rule_of(const Prize& prize) const { return mode(prize.mode).rules[prize.rule]; }

  std::int64_t ticks_per_credit() const { return data_->ticks_per_credit; }
  Credits to_credits(Fraction amount) const;
  Fraction to_fraction(Credits amount) const { return {amount.ticks(), ticks_per_credit()}; }
  double to_double(Credits amount) const {
    return static_cast<double>(amount.ticks()) / static_cast<double>(ticks_per_credit());
  }

 private:
  const Prize* prize_past_list(ModeId mode_id, RuleId rule_id, int count) const;

  struct Data {
    Machine machine;
    Settings settings;
    Strategy strategy;
    bool has_logic = false;
    bool has_sessions = false;
    Fraction bet;
    Fraction cost;
    Grant start;
    std::optional<Credits> cap;
    Indexed<ModeId, bool> reachable;
    Indexed<ModeId, Effects> effects;
    Indexed<PrizeId, Prize> prizes;
    Indexed<ModeId, Indexed<RuleId, std::vector<const Prize*>>> prize_index;
    std::int64_t ticks_per_credit = 1;
    bool counts_unpaid_wins = true;
    std::optional<std::vector<Payout>> counted_payouts;
  };
  Game marked(const std::function<void(Data&)>& mark) const;

  std::shared_ptr<const Data> data_;
  std::shared_ptr<const Policy> policy_;
};

}  // namespace reelmath
