#include "par/symbol_worths.hpp"

#include <algorithm>

#include "report/par/named_reels.hpp"
#include "report/par/sections.hpp"
#include "report/wording.hpp"

namespace reelmath::report {

Section symbol_worths_section(const Game& game, const Calculator& calculator) {
  Section section{"One more symbol"};
  const std::optional<std::vector<SymbolWorths>> worths = symbol_worths(game, calculator);
  if (!worths) {
    section.note("What one more of each symbol does to the RTP is past the budget of exact work for this game.");
    return section;
  }
  bool has_odds = false;
  for (const NamedReels& set : distinct_reels(game.machine())) {
    const auto found = std::ranges::find(*worths, set.reels, &SymbolWorths::reels);
    if (found == worths->end() || set.is_top_reel) continue;
    has_odds = has_odds || std::ranges::count(set.reels, ReelSource::Kind::kOdds, &ReelSource::kind) > 0;
    Table table{set.title(), with_reel_headings({"RTP with one more"}, set.reels.count())};
    for (const auto& [symbol, changes] : found->changes) {
      std::vector<Value>& row = table.rows.emplace_back(1, game.machine().symbols[symbol].name);
      for (const std::optional<double>& change : changes)
        row.push_back(change ? signed_value(percent(*change)) : Value());
    }
    section.add(table);
  }
  if (section.blocks.empty()) return section;
  section.note(
      std::string("The exact change of the RTP") + (game.cap() ? " before the max win" : "") +
      ", in points, if the strip gains one stop with that symbol, as far as can be from the others of its kind." +
      (has_odds ? " On an odds reel, the symbol gains a hundredth of the total weight." : "") +
      " To swap one symbol for another is worth about the difference of their figures.");
  return section;
}

}  // namespace reelmath::report
