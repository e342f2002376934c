#pragma once

#include <map>
#include <string>
#include <vector>

#include "logic/hook.hpp"
#include "logic/source.hpp"
#include "machine/relevance.hpp"

namespace reelmath {

/// One call of `choose` in one mode.
struct ChoiceSite {
  ModeId mode;
  logic::Hook hook = logic::Hook::kBoard;
  logic::Place place;
  ChoiceId choice;

  auto operator<=>(const ChoiceSite&) const = default;
};

/// One thing that a player knows at a choice.
struct Cue {
  enum class Kind {
    kVariable,  // id: the VariableId
    kSpinsLeft,
    kSpinsPlayed,
    kLocal,  // id: its index in the script
    kRoundWin,
    kFeatureWin,
    kSpinWin,
    kBoard,
    kSpin,     // all else that the spin has done
    kWaiting,  // the features that are still to come
  };

  Kind kind = Kind::kVariable;
  int id = 0;

  auto operator<=>(const Cue&) const = default;
};

/// What to choose at one site.
struct Advice {
  /// The mean credits of the choice's spin and all that it leads to. Cases that share a row can differ in it.
  struct Worth {
    double least = 0;
    double most = 0;
    double std_error = 0;  // 0 where it is exact
  };

  struct Row {
    int option = 0;
    std::vector<Worth> worths;  // of each option
    bool is_close = false;      // simulation could not tell it from another option
  };

  std::vector<Cue> cues;                          // only those that make a difference
  std::map<std::vector<logic::Value>, Row> rows;  // by their values
};

/// The `best` or the `worst` play of one game, as tables that every engine follows.
struct Policy {
  Relevance relevance;
  std::map<ChoiceSite, Advice> advice;
  std::uint64_t simulated_features = 0;  // that were played to value the options
  /// Set where the cap was applied to each feature by itself, and not to its sum with the round's earlier wins.
  bool caps_features_alone = false;
  std::string obstacle;  // why there is no advice, if there is none

  bool follows(Cue::Kind kind) const {
    return std::ranges::any_of(
        advice, [&](const auto& each) { return std::ranges::count(each.second.cues, kind, &Cue::kind) > 0; });
  }
};

}  // namespace reelmath
