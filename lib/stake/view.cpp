#include "stake/view.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/wording.hpp"
#include "support/text.hpp"

namespace reelmath::stake {
namespace {

Value rounds_for_each(double chance) { return chance > 0 ? fixed(1 / chance, chance < 0.001 ? 0 : 2) : "no book"; }

Value machine_odds(const PublishedMode& mode, const Figure& chance) {
  if (chance.value > 0) return chance.std_error > 0 ? one_in(chance) : rounds_for_each(chance.value);
  return mode.figures.is_exact() && !mode.figures.distribution->simulated_rounds ? "too rare to list" : "not seen";
}

Table figures_side_by_side(const PublishedMode& mode) {
  const Result& figures = mode.figures;
  Table table{.header = {"Figure", "Machine", "Table"}};
  table.rows = {{"RTP", percent(figures.rtp, 4), percent(mode.rtp(), 4)},
                {"Hit frequency", percent(figures.hit_frequency), percent(mode.hit_frequency())},
                {"Standard deviation", fixed(figures.std_dev, 3), fixed(mode.std_dev(), 3)}};
  for (const ModeId id : mode.game.modes().ids()) {
    if (id == mode.game.start().mode || !mode.game.can_reach(id)) continue;
    const double chance = mode.chance_of([&](const Book& book) { return book.modes.contains(id); });
    table.rows.push_back({mode.game.mode(id).name + ", 1 round in",
                          machine_odds(mode, figures.modes[id.value()].entry_probability), rounds_for_each(chance)});
  }
  table.rows.push_back(
      {"Max win, times the bet", mode.cap ? amount(in_bets(*mode.cap)) : "no cap", amount(in_bets(mode.largest()))});
  const bool is_cap = figures.cap && mode.largest() == mode.cap;
  table.rows.push_back({amount(in_bets(mode.largest())).text + " or more, 1 round in",
                        machine_odds(mode, is_cap ? figures.cap->probability : Figure{mode.odds.by_band.back()}),
                        rounds_for_each(mode.chance_of_largest())});
  return table;
}

/// Wins under the bet share a row, and the others start one at 1, 2, 5, 10 and so on.
bool starts_row(const Bands& bands, std::size_t band) {
  Cents digit = bands.start(band);
  if (band <= 1 || band + 1 == bands.size()) return true;
  while (digit % 10 == 0) digit /= 10;
  return bands.start(band) >= kBet && (digit == 1 || digit == 2 || digit == 5);
}

std::string name_of_row(const Bands& bands, std::size_t first, std::size_t end) {
  const auto start = [&](std::size_t band) { return amount(in_bets(bands.start(band))).text; };
  if (first == 0) return "No win";
  if (end == bands.size()) return start(first);
  return first == 1 ? "Under " + start(end) : start(first) + " to under " + start(end);
}

Table wins_side_by_side(const PublishedMode& mode) {
  const Bands& bands = mode.odds.bands;
  Table table{.header = {"Win, times the bet", "Machine, 1 in", "Table, 1 in", "Books"}};
  for (std::size_t first = 0, end = 1; first < bands.size(); first = end++) {
    double chance = mode.odds.by_band[first];
    for (; end < bands.size() && !starts_row(bands, end); ++end) chance += mode.odds.by_band[end];
    const auto is_in_row = [&](const Book& book) {
      return book.payout >= bands.start(first) && (end == bands.size() || book.payout < bands.start(end));
    };
    const auto books = static_cast<std::uint64_t>(std::ranges::count_if(mode.books, is_in_row));
    if (chance == 0 && books == 0) continue;
    table.rows.push_back({name_of_row(bands, first, end), machine_odds(mode, {chance}),
                          rounds_for_each(mode.chance_of(is_in_row)), whole(books)});
  }
  return table;
}

void add_notes(Section& section, const PublishedMode& mode, const Options& options) {
  const Result& figures = mode.figures;
  if (!figures.is_exact() && !figures.rtp.is_solved) {
    section.note(
        fmt::format("The machine's RTP is simulated, so the table pays an estimate: that of analyze --rounds {} "
                    "--seed {}. A longer --search narrows it.",
                    mode.searched, options.seed),
        Tone::kPlain);
  }
  if (const std::string rare = report::describe_rare_win(figures); !rare.empty()) section.note(rare);
  if (!figures.is_exact() || figures.distribution->simulated_rounds) section.note("The machine's bands are simulated.");
  if (mode.rounded > 0)
    section.note(fmt::format("The win is rounded in {}, as in the machine's bands. The weights make up for it.",
                             counted(mode.rounded, "book")));
  if (!mode.cap)
    section.note(
        "The machine has no max_win, so the largest book stands for any larger win, and is the max win to declare.");
  if (!mode.constructed.empty())
    section.note("Constructed, as the search did not find them: " + joined(mode.constructed, "; ") + ".");
  if (mode.odds.by_band.back() == 0 && mode.chance_of_largest() * kTotalWeight < 2)
    section.note("The odds of the largest win are not known, so its book has the least weight.");
  for (const JackpotRow& jackpot : figures.jackpots) {
    section.note(fmt::format("A table has no pool: {} pays its reset amount, and its contribution is in neither RTP.",
                             in_quotes(jackpot.name)),
                 Tone::kPlain);
  }
}

Section mode_section(const PublishedMode& mode, const Options& options) {
  Section section{fmt::format("{}: cost {}, {} from {}", mode.name, amount(mode.game.cost() / mode.game.bet()).text,
                              counted(mode.books.size(), "book"), counted(mode.searched, "round"))};
  section.add(figures_side_by_side(mode));
  section.add(wins_side_by_side(mode));
  add_notes(section, mode, options);
  return section;
}

Value result_of(const Requirement& requirement) {
  using enum Requirement::Outcome;
  if (requirement.outcome == kMet) return Value("ok").in(Tone::kGood);
  if (requirement.outcome == kAdvised) return "advised";
  return Value(requirement.outcome == kNotMet ? "NOT MET" : "UNDECIDED").in(Tone::kBad);
}

Section approval_section(const std::vector<Requirement>& requirements) {
  Section section{"Stake Engine's approval rules"};
  Table table{.header = {"Mode", "Rule", "Found", "Result"}};
  for (const Requirement& each : requirements)
    table.rows.push_back({each.mode, each.rule, each.found, result_of(each)});
  section.add(table);
  for (const Requirement& each : requirements) {
    if (each.stands_in_the_way())
      section.note(fmt::format("{}, {}: {}", each.mode, each.rule, each.remedy), Tone::kPlain);
  }
  are_met(requirements) ? section.note("The tables meet the rules.", Tone::kGood)
                        : section.note("The files are written, but are not shown to meet the rules.", Tone::kBad);
  return section;
}

}  // namespace

Document publication_document(const std::vector<PublishedMode>& modes, const std::vector<Requirement>& requirements,
                              const Options& options) {
  const Game& game = modes.front().game;
  Document document{game.machine().name,
                    fmt::format("{}; tables for Stake Engine, seed {}",
                                report::describe_settings(game.settings(), game.machine().variant), options.seed)};
  for (const PublishedMode& mode : modes) document.add(mode_section(mode, options));
  document.add(approval_section(requirements));
  return document;
}

}  // namespace reelmath::stake
