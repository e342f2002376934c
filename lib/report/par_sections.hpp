#pragma once

#include "audit/calculator.hpp"
#include "report/document.hpp"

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

/// With `live`, the RTP is a formula over the combinations.
Section summary_section(const Solved& played, const std::vector<Solved>& columns, bool live);
Section rules_section(const Solved& played);
Section features_section(const Solved& played);

}  // namespace reelmath::report
