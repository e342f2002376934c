#include "report/par/sheet.hpp"

#include "machine/logic_facts.hpp"
#include "par/top_award.hpp"
#include "report/par/live/reel_formulas.hpp"
#include "report/par/sections.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace reelmath::report {
namespace {

Document titled(const Result& result) {
  return {result.machine_name, describe_settings(result.settings, result.variant) + "; " + describe_method(result)};
}

Section identity_section(const Game& game, const Result& result) {
  Table table{.rows = {{"Game", result.machine_name},
                       {"Version", game.machine().version},
                       {"Author", game.machine().author},
                       {"Date", game.machine().date},
                       {"Description", game.machine().description},
                       {"Source", game.machine().source},
                       {"Played as", describe_settings(result.settings, result.variant)},
                       {"File's SHA-256", result.sha256},
                       {"Program", "reelmath " REELMATH_VERSION},
                       {"Method", describe_method(result)}}};
  std::erase_if(table.rows, [](const std::vector<Value>& row) { return row.back().text.empty(); });
  Section section{"Identity"};
  section.add(table);
  return section;
}

/// "version 1.2, by A. Name, 2025-01-31; ", as far as the file says.
std::string title_block(const Machine& machine) {
  std::vector<std::string> parts{machine.version.empty() ? "" : "version " + machine.version,
                                 machine.author.empty() ? "" : "by " + machine.author, machine.date};
  std::erase(parts, "");
  return parts.empty() ? "" : joined(parts) + "; ";
}

}  // namespace

Document par_table(const Game& game, const Result& result, const Calculator& calculator) {
  const Solved played{game, result};
  const auto solve = [&](const Game& other) { return result.is_exact() ? calculator.exact(other) : std::nullopt; };
  Document document = titled(result);
  document.add(summary_section(played, coin_columns(played, solve), false, calculator.control()));
  document.add(features_section(played, false));
  document.add(rules_section(played));
  document.add(tracked_section(result, false));
  document.add(strategy_section(game, false));
  return document;
}

Document par_sheet(const Catalogue& catalogue, const Game& game, const Result& result, const Calculator& calculator,
                   double confidence) {
  const Solved played{game, result};
  const std::vector<Solved> columns = coin_columns(played, [&](const Game& other) {
    return result.is_exact() ? calculator.figures(other) : calculator.simulated(other);
  });
  Document document = titled(result);
  document.subtitle.insert(0, title_block(game.machine()));
  document.has_inputs = true;
  document.headlines = {{"RTP", percent(result.rtp)},
                        {"Hit frequency", percent(result.hit_frequency)},
                        {"Standard deviation", fixed(result.std_dev, 4)}};
  if (const auto top = top_award_odds(game, result, calculator.control()))
    document.headlines.emplace_back(has_unlisted_prizes(game) ? "Top listed award" : "Top award", amount(top->credits));

  Section summary = summary_section(played, columns, true, calculator.control());
  if (result.rtp.value > 0) summary.blocks.insert(summary.blocks.begin() + 1, return_chart(played));
  document.add(std::move(summary));
  document.add(identity_section(game, result));
  document.add(wagers_section(catalogue, played, calculator));
  document.add(game_rules_section(game.machine()));
  document.add(legend_section(game.machine()));
  document.add(features_section(played, true));
  document.add(tracked_section(result, true));
  document.add(strategy_section(game, true));
  document.add(distribution_section(played));
  document.add(feature_wins_section(played, calculator));
  document.add(volatility_section(played, columns, confidence));
  document.add(pay_table_section(played, columns));

  document.add(logic_section(game.machine()));
  Workings workings(game.machine());
  document.add(combinations_section(played, columns, calculator, workings));
  document.workings = std::move(workings).sections();
  document.workings.push_back(mechanics_section(game.machine()));
  document.add(paylines_section(game, calculator));
  document.add(symbol_counts_section(game.machine()));
  document.add(symbol_worths_section(game, calculator));
  document.add(strips_section(game.machine()));
  return document;
}

}  // namespace reelmath::report
