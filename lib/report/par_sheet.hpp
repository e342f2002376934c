#pragma once

#include "audit/calculator.hpp"
#include "report/document.hpp"

namespace reelmath::report {

/// The short form that `analyze` and `simulate` print: the summary, the rules and the features.
Document par_table(const Game& game, const Result& result, const audit::Calculator& calculator);

}  // namespace reelmath::report
