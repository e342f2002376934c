#pragma once

#include "document/document.hpp"
#include "stake/approval.hpp"

namespace reelmath::stake {

/// Each table beside the machine, and then the approval rules.
Document publication_document(const std::vector<PublishedMode>& modes, const std::vector<Requirement>& requirements,
                              const Options& options);

}  // namespace reelmath::stake
