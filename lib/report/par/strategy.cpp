#include <fmt/format.h>

#include "machine/policy.hpp"
#include "report/par/sections.hpp"
#include "support/numbering.hpp"
#include "support/text.hpp"

namespace reelmath::report {
namespace {

/// The heading of a cue, and the type of its values. Nothing for those that no cell could show.
std::pair<std::string, logic::Type> cue_heading(const Game& game, const ChoiceSite& site, Cue cue) {
  switch (cue.kind) {
    case Cue::Kind::kVariable: {
      const logic::Variable& variable = game.declarations().variables[VariableId(cue.id)];
      return {variable.name, variable.type};
    }
    case Cue::Kind::kLocal: {
      const logic::Local& local = game.mode(site.mode).hooks[site.hook].locals[cue.id];
      return {local.name, local.type};
    }
    case Cue::Kind::kSpinsLeft: return {"spins_left", logic::Kind::kNumber};
    case Cue::Kind::kSpinsPlayed: return {"spins_played", logic::Kind::kNumber};
    case Cue::Kind::kRoundWin: return {"Credits won", logic::Kind::kNumber};
    case Cue::Kind::kFeatureWin: return {"Credits won in the feature", logic::Kind::kNumber};
    case Cue::Kind::kSpinWin: return {"Credits won in the spin", logic::Kind::kNumber};
    case Cue::Kind::kBoard: return {"Board", {}};
    case Cue::Kind::kSpin: return {"The spin so far", {}};
    case Cue::Kind::kWaiting: break;
  }
  return {"Waiting features", {}};
}

/// "A K|K J", each reel from the top.
std::string board_cue_text(const Game& game, const logic::Value& board) {
  constexpr std::size_t kItemsOfCell = 3;
  std::string text;
  std::size_t item = 0;
  for (const Position at : board.cells) {
    const Fraction value = board.items[item + 1].number;
    text += (text.empty()       ? ""
             : at.row == Row(0) ? "|"
                                : " ") +
            game.machine().symbols[board.items[item].symbol()].name + (value != 0 ? ":" + value.to_string() : "");
    item += kItemsOfCell;
  }
  return text;
}

Value worth_value(const Advice::Worth& worth) {
  const Value least = fixed({worth.least, worth.std_error > 0 ? std::optional(worth.std_error) : std::nullopt}, 2);
  const std::string most = fixed(worth.most, 2).text;
  return least.text == most ? least : Value(least.text + " to " + most);
}

Table advice_table(const Game& game, const ChoiceSite& site, const Advice& advice, std::size_t most_rows) {
  const logic::Choice& choice = game.declarations().choices[site.choice];
  Table table{fmt::format("{}, in mode {}, {} line {}", choice.name, game.mode(site.mode).name, key_of(site.hook),
                          site.place.line + 1)};
  for (const Cue cue : advice.cues) table.header.push_back(cue_heading(game, site, cue).first);
  table.header.insert(table.header.end(), choice.options.begin(), choice.options.end());
  table.header.emplace_back("Choose");

  std::vector<Numbering<logic::Value>> cases(advice.cues.size());
  for (const auto& [values, advised] : advice.rows) {
    if (table.rows.size() == most_rows) break;
    std::vector<Value>& row = table.rows.emplace_back();
    for (std::size_t i = 0; i < values.size(); ++i) {
      const logic::Type type = cue_heading(game, site, advice.cues[i]).second;
      if (type == logic::Kind::kNumber) {
        row.push_back(amount(values[i].number));
      } else if (type != logic::Kind::kNothing) {
        row.emplace_back(describe(values[i], type, game.machine().symbol_names()));
      } else {
        row.emplace_back(advice.cues[i].kind == Cue::Kind::kBoard
                             ? board_cue_text(game, values[i])
                             : fmt::format("case {}", cases[i].number(values[i]) + 1));
      }
    }
    for (const Advice::Worth& worth : advised.worths) row.push_back(worth_value(worth));
    row.resize(table.header.size() - 1);
    row.push_back(Value(choice.options[advised.option] + (advised.is_close ? " (close)" : "")).in(Tone::kStrong));
  }
  return table;
}

}  // namespace

Section strategy_section(const Game& game, bool is_whole_sheet) {
  const std::size_t most_rows = is_whole_sheet ? 2000 : 30;
  Section section{"Strategy"};
  const Policy* policy = game.policy();
  if (policy == nullptr || policy->advice.empty()) return section;

  bool any_is_close = false;
  for (const auto& [site, advice] : policy->advice) {
    section.add(advice_table(game, site, advice, most_rows));
    if (advice.rows.size() > most_rows)
      section.note(fmt::format("The first {} of {} are shown.", with_separators(most_rows),
                               counted(advice.rows.size(), "case")));
    for (const auto& entry : advice.rows) any_is_close = any_is_close || entry.second.is_close;
  }
  section.note(
      fmt::format("This is the {} play. Under each option are the mean credits of its spin and all that follows.",
                  game.strategy().aim() == Strategy::Aim::kWorst ? "worst" : "best"));
  if (policy->simulated_features > 0) {
    section.note(fmt::format(
        "Options with a 95% interval could only be simulated, from {}. {}",
        counted(policy->simulated_features, "feature"),
        any_is_close
            ? "A close option could not be told from another, so they differ by no more than about those intervals."
            : "That was enough to tell them apart."));
  }
  if (policy->caps_features_alone)
    section.note(
        "The options were weighed with max win applied to each spin or feature, and not to the round's earlier wins.");
  return section;
}

}  // namespace reelmath::report
