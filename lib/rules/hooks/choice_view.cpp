#include "rules/hooks/choice_view.hpp"

#include "rules/hooks/scene.hpp"
#include "rules/situation.hpp"

namespace reelmath {
namespace {

logic::Value cue_of(std::span<const Feature> features, const Game& game, const Relevance& relevance) {
  logic::Value all;
  for (const Feature& feature : features) {
    const auto [mode, state] = essence_of(feature, game, relevance);
    all.items.insert(all.items.end(), {{mode.value()},
                                       {state.spins_left},
                                       {state.spins_played},
                                       {state.meter},
                                       {state.win.ticks()},
                                       cells_cue(state.held),
                                       logic::Value::list(state.variables)});
  }
  return all;
}

/// Adds the locals that are set on every path to the place. Returns whether the block holds that place.
bool add_set_locals(const logic::Block& block, logic::Place place, std::set<int>& locals) {
  using Form = logic::Statement::Form;
  for (const logic::Statement& statement : block) {
    bool is_here = false;
    for (const logic::Expression& expression : statement.expressions)
      for_each_part(expression, [&](const logic::Expression& part) { is_here = is_here || part.place == place; });
    if (is_here) return true;

    std::set<int> with_own = locals;
    const bool assigns = statement.form == Form::kAssign || statement.form == Form::kFor;
    if (assigns && statement.expressions.front().op == logic::Op::kLocal)
      with_own.insert(statement.expressions.front().id);
    if (statement.form == Form::kAssign) locals = with_own;
    for (const logic::Block& inner : statement.blocks) {
      std::set<int> inside = with_own;
      if (!add_set_locals(inner, place, inside)) continue;
      locals = std::move(inside);
      return true;
    }
  }
  return false;
}

}  // namespace

logic::Value cells_cue(const std::vector<HeldCell>& cells) {
  logic::Value all = logic::Value::of(positions_of(cells));
  for (const auto& [position, cell] : cells)
    all.items.insert(all.items.end(), {logic::Value::of(cell.symbol), {cell.value}, {cell.copies}});
  return all;
}

std::vector<logic::Value> ChoiceView::values_of(std::span<const Cue> cues, const Relevance& relevance) const {
  std::vector<logic::Value> values;
  values.reserve(cues.size());
  for (const Cue cue : cues) values.push_back(value_of(cue, relevance));
  return values;
}

std::optional<int> ChoiceView::advised_option(const Policy& policy) const {
  const auto advice = policy.advice.find(site_);
  if (advice == policy.advice.end()) return std::nullopt;
  const auto row = advice->second.rows.find(values_of(advice->second.cues, policy.relevance));
  return row == advice->second.rows.end() ? std::nullopt : std::optional(row->second.option);
}

logic::Value ChoiceView::value_of(Cue cue, const Relevance& relevance) const {
  const Game& game = scene_.game();
  switch (cue.kind) {
    case Cue::Kind::kVariable: return scene_.variable(VariableId(cue.id));
    case Cue::Kind::kSpinsLeft: return {scene_.state.feature.spins_left};
    case Cue::Kind::kSpinsPlayed: return {scene_.state.feature.spins_played};
    case Cue::Kind::kLocal: return locals_[cue.id];
    case Cue::Kind::kRoundWin:
      return {game.to_fraction(std::min(scene_.round().win, relevance.most_round_win())) + scene_.spin_win};
    case Cue::Kind::kFeatureWin: return {game.to_fraction(scene_.state.feature.win) + scene_.spin_win};
    case Cue::Kind::kSpinWin: return {scene_.spin_win};
    case Cue::Kind::kBoard: return cells_cue(cells_at(scene_.window(), scene_.board()));
    case Cue::Kind::kSpin: return rest_of_spin(relevance);
    case Cue::Kind::kWaiting: break;
  }
  return waiting_cue(scene_.round().waiting, game, relevance);
}

logic::Value ChoiceView::rest_of_spin(const Relevance& relevance) const {
  using logic::Value;
  const SpinState& state = scene_.state;
  const Feature running{state.mode, state.feature};
  Value rest = Value::list({cue_of({&running, 1}, scene_.game(), relevance),
                            cue_of(scene_.spin().awarded, scene_.game(), relevance),
                            Value::list({locals_.begin(), locals_.end()}), Value::of(scene_.held),
                            Value::of(scene_.won), Value::of(scene_.leaving)});
  for (const Fraction number : {state.multiplier, state.hook_multiplier, scene_.spin_win, scene_.board_win})
    rest.items.push_back({number});
  const auto choices = static_cast<int>(std::ranges::count(scene_.spin().deeds, logic::Op::kChoose, &Deed::op));
  for (const int count : {state.evaluation, state.reels.reel_set, static_cast<int>(scene_.again), choices})
    rest.items.push_back({count});
  for (const SymbolId written : state.reels.replacements) rest.items.push_back(Value::of(written));
  for (const Evaluation& board : scene_.spin().evaluations) {
    for (const Win& win : board.wins) {
      if (win.grant && win.grant->mode == state.mode) rest.items.push_back({win.grant->spins});
    }
  }
  return rest;
}

std::vector<Cue> possible_cues(const Game& game, const ChoiceSite& site, const Relevance& relevance) {
  std::vector<Cue> cues;
  for (const VariableId id : game.declarations().variables.ids()) {
    // Only a variable that the mode itself can read is sure to be kept as it is.
    if (relevance.can_read(site.mode, id)) cues.push_back({Cue::Kind::kVariable, id.value()});
  }
  cues.push_back({Cue::Kind::kSpinsLeft});
  if (relevance.reads_spins_played(site.mode) || game.mode(site.mode).max_spins)
    cues.push_back({Cue::Kind::kSpinsPlayed});
  std::set<int> locals;
  add_set_locals(game.mode(site.mode).hooks[site.hook].body, site.place, locals);
  for (const int local : locals) cues.push_back({Cue::Kind::kLocal, local});
  if (relevance.sees_round_win(site.mode)) cues.push_back({Cue::Kind::kRoundWin});
  const logic::Uses uses = game.mode(site.mode).hooks.uses();
  if (uses.has(logic::Use::kReadsFeatureWin)) cues.push_back({Cue::Kind::kFeatureWin});
  if (uses.has(logic::Use::kReadsSpinWin)) cues.push_back({Cue::Kind::kSpinWin});
  cues.insert(cues.end(), {{Cue::Kind::kBoard}, {Cue::Kind::kSpin}, {Cue::Kind::kWaiting}});
  return cues;
}

logic::Value waiting_cue(std::span<const Feature> waiting, const Game& game, const Relevance& relevance) {
  std::vector<Feature> linked(waiting.begin(), waiting.end());
  take_independent(linked, relevance);
  return cue_of(linked, game, relevance);
}

}  // namespace reelmath
