#pragma once

#include "audit/diff.hpp"
#include "document/document.hpp"

namespace reelmath::report {

/// What changed between two machines, and what that did to the figures.
Document changes_document(const std::vector<audit::Change>& changes, const Result& before, const Result& after);
/// The same, and then rule by rule.
Document comparison_document(const std::vector<audit::Change>& changes, const Result& before, const Result& after);
std::string comparison_json(const std::vector<audit::Change>& changes, const Result& before, const Result& after);

}  // namespace reelmath::report
