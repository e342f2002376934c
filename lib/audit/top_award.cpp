#include "audit/top_award.hpp"

#include <fmt/core.h>

namespace reelmath::audit {
namespace {

/// The draw behind every cell that the rule counts, if there is just one in the whole machine.
const Draw<Fraction>* sole_value_draw(const Machine& machine, const Mode& own, const Rule& rule) {
  const Draw<Fraction>* sole = nullptr;
  for (const SymbolId symbol : machine.symbols.ids()) {
    if (!rule.selector.contains(symbol)) continue;
    for (const Mode& mode : machine.modes) {
      if (&mode != &own && !own.keep_trigger) continue;
      const Draw<Fraction>* draw = mode.value_draw(symbol);
      if (draw == nullptr || (sole != nullptr && *draw != *sole)) return nullptr;
      sole = draw;
    }
  }
  return sole;
}

struct Offer {
  Fraction credits;
  double per_win = 0;  // the mean number that one win of the prize pays
};

/// A rule that collects offers each value that one of its cells can carry.
std::vector<Offer> offers_of(const Game& game, const Prize& prize) {
  const Rule& rule = game.rule_of(prize);
  const Draw<Fraction> one = Draw<Fraction>::certain(1);
  const Draw<Fraction>* values = rule.collect ? sole_value_draw(game.machine(), game.mode(prize.mode), rule) : &one;
  std::vector<Offer> offers;
  if (values == nullptr || (rule.collect && rule.counting.measure != Measure::kCells)) return offers;
  for (std::size_t i = 0; i < prize.pay.values.size(); ++i) {
    for (std::size_t j = 0; j < values->values.size(); ++j) {
      offers.push_back(
          {prize.pay.values[i] * values->values[j],
           prize.pay.weights.probability(i) * values->weights.probability(j) * (rule.collect ? prize.count : 1)});
    }
  }
  return offers;
}

}  // namespace

std::string row_name(const RuleRow& row) { return row.count ? fmt::format("{} x{}", row.name, *row.count) : row.name; }

std::optional<TopAward> top_award(const Game& game, const Result& result) {
  std::optional<TopAward> top;
  for (const RuleRow& row : result.rules) {
    const Prize& prize = game.prizes()[row.prize];
    const double spins = result.modes[prize.mode.value()].spins_per_round.value;
    if (!game.can_reach(prize.mode) || (result.is_exact() && spins * row.frequency.value == 0)) continue;
    for (const auto& [pay, per_win] : offers_of(game, prize)) {
      if (pay == 0 || per_win == 0 || (top && pay < top->credits)) continue;
      if (!top || pay > top->credits) top = TopAward{.name = row_name(row), .credits = pay};
      const double scale = spins * per_win;
      top->per_round.value += scale * row.frequency.value;
      // Adding the errors gives an upper bound, however the rows depend on each other.
      if (const auto error = row.frequency.std_error) {
        top->per_round.std_error = top->per_round.std_error.value_or(0) + scale * *error;
      }
    }
  }
  return top;
}

}  // namespace reelmath::audit
