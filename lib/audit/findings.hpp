#pragma once

#include <algorithm>

#include "audit/claim.hpp"
#include "audit/legal_limits.hpp"
#include "audit/sample_tests.hpp"

namespace reelmath::audit {

/// All that one run of `check` found.
struct Findings {
  std::vector<std::string> warnings;
  bool strict = false;  // whether a warning fails the check
  std::vector<CheckedClaim> claims;
  std::vector<CheckedLimit> limits;
  std::optional<FieldTest> field;
  std::optional<CrossCheck> cross;

  /// Nothing was shown to be wrong. What a simulation leaves undecided is no failure.
  bool ok() const {
    const auto fails = [](const auto& checked) { return !checked.ok.value_or(true); };
    return std::ranges::none_of(claims, fails) && std::ranges::none_of(limits, fails) && (!field || field->ok()) &&
           (!cross || cross->ok()) && (!strict || warnings.empty());
  }
};

}  // namespace reelmath::audit
