#pragma once

#include "audit/figure_cache.hpp"

namespace reelmath::audit {

/// What is allowed but probably not meant, in these versions of the file. A warning that they share is given once.
std::vector<std::string> lint(FigureCache& cache, const std::vector<std::optional<std::string>>& versions);

/// The warnings that need no figures: unused symbols, repeated lines, and longer runs that pay less.
std::vector<std::string> lint_structure(const Machine& machine);

/// The symbols that can show on that reel, or on any.
SymbolSet symbols_shown(const Mode& mode, std::optional<Reel> reel = {});

}  // namespace reelmath::audit
