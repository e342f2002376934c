#pragma once

#include "audit/calculator.hpp"
#include "audit/catalogue.hpp"
#include "report/document.hpp"

namespace reelmath::report {

/// The short form that `analyze` and `simulate` print: the summary, the rules and the features.
Document par_table(const Game& game, const Result& result, const audit::Calculator& calculator);

/// Every section of a PAR sheet. `confidence` is that of the volatility index, such as 0.9.
Document par_sheet(const audit::Catalogue& catalogue, const Game& game, const Result& result,
                   const audit::Calculator& calculator, double confidence);

}  // namespace reelmath::report
