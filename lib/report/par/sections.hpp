#pragma once

#include <functional>

#include "document/document.hpp"
#include "formats/catalogue.hpp"
#include "solve/calculator.hpp"

/// The sections of a PAR sheet.
namespace reelmath::report {

/// A game with its figures.
struct Solved {
  Game game;
  Result result;
  /// The figures are those of another coin count, of which only the ratios hold.
  bool borrowed = false;
};

/// The game at each coin count that gets a column. `solve` gives none for a column that must be left out.
std::vector<Solved> coin_columns(const Solved& played, const std::function<std::optional<Result>(const Game&)>& solve);

/// The anchor by which a workbook's formulas find a figure of the game at that many coins.
std::string anchor_at(int coins, std::string_view figure);

/// With `live`, a section's figures are formulas over the combinations, which the document must then hold.
Section summary_section(const Solved& played, const std::vector<Solved>& columns, bool live, const RunControl& control);
Section features_section(const Solved& played, bool live);
Section rules_section(const Solved& played);

/// The pay cells, which are the inputs of a workbook's formulas.
Section pay_table_section(const Solved& played, const std::vector<Solved>& columns);
/// The anchor of a prize's cell in the pay table. A mode that inherits a pay shares the cell.
std::string pay_anchor(const Game& game, const Prize& prize);
class Workings;
Section combinations_section(const Solved& played, const std::vector<Solved>& columns, const Calculator& calculator,
                             Workings& workings);
Section paylines_section(const Game& game, const Calculator& calculator);

BarChart return_chart(const Solved& played);
Section volatility_section(const Solved& played, const std::vector<Solved>& columns, double confidence);
Section distribution_section(const Solved& played);

/// Each feature's own wins, with their median.
Section feature_wins_section(const Solved& played, const Calculator& calculator);

/// The main figures of every variant at every bet.
Section wagers_section(const Catalogue& catalogue, const Solved& played, const Calculator& calculator);
/// The N of "1 round in N", or why there is none. A chance of 0 may be known only to be under `bound`.
Value odds_of(const Result& result, const Figure& chance, double bound);

Section legend_section(const Machine& machine);
/// The rules in sentences.
Section game_rules_section(const Machine& machine);
/// The same as a table, from which `import` reads a workbook back.
Section mechanics_section(const Machine& machine);
/// The variables, choices and constants, and each hook as it is written.
Section logic_section(const Machine& machine);
/// What `best` or `worst` chooses, and what each option is worth.
Section strategy_section(const Game& game, bool is_whole_sheet);
/// A table for each `track`. A whole sheet has longer tables, and charts.
Section tracked_section(const Result& result, bool is_whole_sheet);
/// The mean credits of one win of a row, which is all that can be said of the amount of a `pay` of logic.
double mean_win_of(const Solved& played, const RuleRow& row);
Section symbol_counts_section(const Machine& machine);
/// What one more of each symbol on each reel does to the RTP.
Section symbol_worths_section(const Game& game, const Calculator& calculator);
Section strips_section(const Machine& machine);

}  // namespace reelmath::report
