#include "machine/logic_facts.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "support/text.hpp"

namespace reelmath {

bool logic_can(const Game& game, logic::Use use) {
  for (const ModeId id : game.modes().ids()) {
    if (game.can_reach(id) && game.mode(id).hooks.uses().has(use)) return true;
  }
  return false;
}

bool has_unlisted_prizes(const Game& game) {
  const auto collects = [&](const Prize& prize) { return game.can_reach(prize.mode) && game.rule_of(prize).collect; };
  const bool sets_values = logic_can(game, logic::Use::kWritesValues) || logic_can(game, logic::Use::kHandsCells);
  return logic_can(game, logic::Use::kPays) || (sets_values && std::ranges::any_of(game.prizes(), collects));
}

std::vector<ChoiceSite> open_choices(const Game& game, ModeId mode) {
  std::vector<ChoiceSite> sites;
  if (game.strategy().aim() == Strategy::Aim::kRandom) return sites;
  for (const logic::Script& script : game.mode(mode).hooks) {
    for_each_expression(script, [&](const logic::Expression& part) {
      if (part.op == logic::Op::kChoose && !game.strategy().fixed_option(ChoiceId(part.id)))
        sites.push_back({mode, script.hook, part.place, ChoiceId(part.id)});
    });
  }
  return sites;
}

std::vector<ChoiceSite> open_choices(const Game& game) {
  std::vector<ChoiceSite> sites;
  for (const ModeId mode : game.modes().ids()) {
    if (game.can_reach(mode)) std::ranges::copy(open_choices(game, mode), std::back_inserter(sites));
  }
  return sites;
}

std::string why_no_strategy(const Game& game, ChoiceId choice) {
  const auto& [name, options] = game.declarations().choices[choice];
  const bool has_reason = game.policy() != nullptr && !game.policy()->obstacle.empty();
  return fmt::format(
      "the best and the worst option of the choice {} cannot be found{}: give --choose first, --choose random or "
      "--choose '{}={}'",
      in_quotes(name), has_reason ? ", as " + game.policy()->obstacle : "", printable(name),
      printable(options.front()));
}

bool has_answers(const Game& game) {
  return (game.policy() != nullptr && game.policy()->obstacle.empty()) || open_choices(game).empty();
}

void require_answers(const Game& game) {
  if (!has_answers(game)) throw InputError(why_no_strategy(game, open_choices(game).front().choice));
}

std::optional<SymbolSet> known_symbols(const Game& game, const logic::Expression& selector) {
  if (selector.op == logic::Op::kLiteral) return selector.literal.symbols();
  if (selector.op == logic::Op::kConstant)
    return game.declarations().constants[ConstantId(selector.id)].value.symbols();
  if (selector.op != logic::Op::kList) return std::nullopt;
  SymbolSet all;
  for (const logic::Expression& part : selector.operands) {
    const std::optional<SymbolSet> symbols = known_symbols(game, part);
    if (!symbols) return std::nullopt;
    all.add(*symbols);
  }
  return all;
}

bool holds_cells(const Mode& mode) {
  return !mode.sticky.empty() || mode.hooks.uses().has(logic::Use::kWritesHeld) ||
         mode.other_effects.has(Effect::kHeldByAward);
}

bool shares_session(const Game& game, const logic::Script& script) {
  const auto is_carried = [&](VariableId id) {
    return game.declarations().variables[id].lasts == logic::Lifetime::kSession;
  };
  return std::ranges::any_of(script.variables_read, is_carried) ||
         std::ranges::any_of(script.variables_written, is_carried);
}

std::vector<VariableId> variables_in_play(const Machine& machine, const Mode& mode) {
  std::vector<VariableId> ids;
  for (const VariableId id : machine.declarations.variables.ids()) {
    const auto uses_it = [&](const logic::Script& script) {
      return std::ranges::binary_search(script.variables_read, id) ||
             std::ranges::binary_search(script.variables_written, id);
    };
    if (machine.declarations.variables[id].lasts == logic::Lifetime::kSession ||
        std::ranges::any_of(mode.hooks, uses_it))
      ids.push_back(id);
  }
  return ids;
}

}  // namespace reelmath
