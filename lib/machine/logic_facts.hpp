#pragma once

#include "machine/game.hpp"
#include "machine/policy.hpp"

/// What views and checks need to know about a game's logic, without playing it.
namespace reelmath {

/// Whether the hooks of a mode that rounds can reach do that.
bool logic_can(const Game& game, logic::Use use);
/// Whether logic gives amounts that the pay table does not list: by `pay`, or by values that a rule collects.
bool has_unlisted_prizes(const Game& game);
/// The mode's calls of `choose` that only a Policy can answer.
std::vector<ChoiceSite> open_choices(const Game& game, ModeId mode);
/// The same in all the modes that rounds can reach.
std::vector<ChoiceSite> open_choices(const Game& game);
/// The message for such a choice that has no answer.
std::string why_no_strategy(const Game& game, ChoiceId choice);
/// Throws that as an InputError, unless the game has no open choices or a policy for them.
void require_answers(const Game& game);
bool has_answers(const Game& game);

/// The symbols of a selector that is made of written names and constants alone.
std::optional<SymbolSet> known_symbols(const Game& game, const logic::Expression& selector);

/// Whether the mode's cells can be held, by `sticky` or by logic.
bool holds_cells(const Mode& mode);
/// Whether it is a set of cells or a grid.
inline bool is_on_board(const logic::Variable& variable) {
  return variable.type == logic::Kind::kCells || variable.type == logic::Kind::kGrid;
}
/// Whether the script reads or writes a `session` variable.
bool shares_session(const Game& game, const logic::Script& script);

/// The variables that are of interest during the mode: those that its hooks use, and those of the session.
std::vector<VariableId> variables_in_play(const Machine& machine, const Mode& mode);

}  // namespace reelmath
