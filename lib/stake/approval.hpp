#pragma once

#include "stake/stake.hpp"

namespace reelmath::stake {

/// One of the rules on the page "Math Requirements" of StakeEngine/docs, as it applies to a table.
struct Requirement {
  enum class Outcome {
    kMet,
    kNotMet,
    kUndecided,  // met by the table, which pays an estimate, but perhaps not by the machine
    kAdvised,    // not met, where the page says "should" and not "must"
  };

  std::string mode;
  std::string rule;
  std::string found;
  Outcome outcome = Outcome::kMet;
  std::string remedy;  // a sentence, where it stands in the way

  bool stands_in_the_way() const { return outcome == Outcome::kNotMet || outcome == Outcome::kUndecided; }
};

/// The rules that must hold, and those of the others that do not.
std::vector<Requirement> requirements_of(const std::vector<PublishedMode>& modes);
bool are_met(const std::vector<Requirement>& requirements);

}  // namespace reelmath::stake
