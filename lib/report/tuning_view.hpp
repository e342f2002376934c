#pragma once

#include "audit/diff.hpp"
#include "document/document.hpp"
#include "tune/tune.hpp"

namespace reelmath::report {

/// One version's search.
struct TunedVersion {
  std::optional<std::string> variant;
  tune::Tuning tuning;
};

/// The `diff` of the two machines at the first wager, and then each target beside what was reached.
Document tuning_document(const TunedVersion& version, bool with_rules);
/// Which versions have met their targets.
Document family_document(const std::vector<TunedVersion>& versions);
std::string tuning_json(const std::vector<TunedVersion>& versions, std::uint64_t seed);

}  // namespace reelmath::report
