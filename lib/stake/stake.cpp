#include "stake/stake.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <filesystem>
#include <fstream>

#include "formats/json/writer.hpp"
#include "machine/logic_facts.hpp"
#include "solve/calculator.hpp"
#include "stake/books/book_file.hpp"
#include "stake/max_win.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath::stake {
namespace {

double mean_over(const std::vector<Book>& books, const auto& quantity) {
  long double sum = 0;
  for (const Book& book : books) sum += static_cast<long double>(book.weight) * quantity(book);
  return static_cast<double>(sum / kTotalWeight);
}

/// As `analyze` gives them, whose notes would name flags that `export` lacks.
Result machine_figures(const Game& game, const SimulationOptions& past_budget, RunControl control) {
  control.on_note = {};
  return Calculator(control, past_budget).with_distribution(game);
}

std::uint64_t count_rounded(const Selection& selection, const Payouts& payouts) {
  const auto of_pick = [&](const Selection::Pick& pick) { return payouts.is_rounded(pick.sighting.win); };
  const auto of_made = [&](const Constructed& round) { return payouts.is_rounded(round.win); };
  return std::ranges::count_if(selection.picks, of_pick) + std::ranges::count_if(selection.constructed, of_made);
}

/// The files stay out of sight until all are whole.
class Publisher {
 public:
  Publisher(std::filesystem::path folder, const Options& options, const RunControl& control)
      : folder_(std::move(folder)), options_(options), control_(control) {}

  PublishedMode add(const Game& game, const ModeFiles& files) {
    const Payouts payouts(game, options_.rounding);
    Simulator simulator(game, options_.seed, {}, control_);
    Findings found = search_rounds(game, payouts, simulator, options_, control_);
    const Result figures = machine_figures(game, {found.rounds, options_.seed}, control_);
    if (const std::optional<Credits> most = practical_max_win(game, figures)) found.end_at(*most);
    const Selection selection =
        select_books(found, construct_missing(game, payouts, figures, found, control_), payouts, options_.books);
    PublishedMode mode{.name = files.name,
                       .game = game,
                       .figures = figures,
                       .odds = Odds(game, payouts, figures, selection.largest),
                       .books = write_books(open(files.books), {game, payouts, simulator, options_.seed, files.log},
                                            selection, control_),
                       .searched = found.rounds,
                       .rounded = count_rounded(selection, payouts),
                       .cap = payouts.cap()};
    for (const Constructed& round : selection.constructed) {
      if (std::ranges::count(mode.constructed, round.name) == 0) mode.constructed.push_back(round.name);
    }
    weigh_books(mode.books, wanted_odds(mode));
    write_table(open(files.table), mode.books);
    selection.constructed.empty() ? stale_.push_back(files.log)
                                  : open(files.log).write(constructed_log(game, selection));
    return mode;
  }

  void finish(const std::vector<Game>& games, const std::vector<ModeFiles>& files) {
    JsonWriter index(JsonStyle{.levels_on_lines = 2});
    index.key("modes").objects(files, [&](const ModeFiles& mode) {
      const Game& game = games[&mode - files.data()];
      const Fraction cost = game.cost() / game.bet();
      index.field("name", mode.name);
      index.key("cost").literal(cost.is_whole() ? cost.to_string() + ".0" : fmt::to_string(cost.to_double()));
      index.field("events", mode.books);
      index.field("weights", mode.table);
    });
    open(kIndexFile).write(index.finish());
    for (OutputFile& file : files_) file.commit();
    std::error_code missing;
    for (const std::string& name : stale_) std::filesystem::remove(folder_ / name, missing);
  }

 private:
  OutputFile& open(const std::string& name) { return files_.emplace_back(folder_ / name); }

  Odds wanted_odds(const PublishedMode& mode) const {
    Odds odds = mode.odds;
    if (options_.max_win_odds && mode.largest() >= mode.cap)
      odds.by_band.back() = std::max(odds.by_band.back(), 1 / static_cast<double>(*options_.max_win_odds));
    return odds;
  }

  static void write_table(OutputFile& file, const std::vector<Book>& books) {
    for (std::size_t id = 1; const Book& book : books)
      file.write(fmt::format("{},{},{}\n", id++, book.weight, book.payout));
  }

  std::filesystem::path folder_;
  const Options& options_;
  const RunControl& control_;
  std::deque<OutputFile> files_;
  std::vector<std::string> stale_;  // logs that an earlier export may have left, and no book refers to
};

}  // namespace

double PublishedMode::chance_of(const std::function<bool(const Book&)>& is_counted) const {
  return mean_over(books, is_counted);
}

double PublishedMode::chance_of_largest() const {
  return chance_of([&](const Book& book) { return book.payout == largest(); });
}

double PublishedMode::hit_frequency() const {
  return chance_of([](const Book& book) { return book.payout > 0; });
}

double PublishedMode::rtp() const {
  return mean_over(books, [](const Book& book) { return in_bets(book.payout); }) /
         (game.cost() / game.bet()).to_double();
}

double PublishedMode::std_dev() const {
  const double cost = (game.cost() / game.bet()).to_double();
  const double mean = rtp();
  return std::sqrt(mean_over(books, [&](const Book& book) { return std::pow(in_bets(book.payout) / cost - mean, 2); }));
}

std::vector<ModeFiles> files_of(const std::vector<Game>& games) {
  std::vector<ModeFiles> files;
  std::set<std::string> taken;
  for (const Game& game : games) {
    std::string name = game.settings().bet.value_or("base");
    std::ranges::replace_if(
        name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
    while (!taken.insert(lower_case(name)).second) name += '_';
    files.push_back({name, fmt::format("books_{}.jsonl.zst", name), fmt::format("lookUpTable_{}_0.csv", name),
                     fmt::format("constructed_{}.jsonl", name)});
  }
  return files;
}

void require_stateless(const Game& game) {
  if (game.has_sessions()) {
    throw InputError(
        "Stake Engine draws each round on its own, so it cannot play a game whose session variables carry over from "
        "round to round");
  }
  if (logic_can(game, logic::Use::kChooses)) {
    throw InputError(
        "Stake Engine draws a whole round before it is shown, so it cannot play a game in which the player's choices "
        "change the win; offer each option as one of the file's bets instead");
  }
}

std::vector<PublishedMode> publish(const std::vector<Game>& games, const std::string& folder, const Options& options,
                                   const RunControl& control) {
  std::error_code ignored;  // a folder that cannot be made shows as a file that cannot be written
  const bool made = std::filesystem::create_directories(folder, ignored);
  try {
    require_writable(std::filesystem::path(folder) / kIndexFile);
    const std::vector<ModeFiles> files = files_of(games);
    Publisher publisher(folder, options, control);
    std::vector<PublishedMode> modes;
    for (std::size_t i = 0; i < games.size(); ++i) modes.push_back(publisher.add(games[i], files[i]));
    publisher.finish(games, files);
    return modes;
  } catch (...) {
    if (made) std::filesystem::remove(folder, ignored);
    throw;
  }
}

bool is_untouched_table(const std::string& path) {
  std::ifstream file(path);
  std::uint64_t books = 0;
  Uint128 total = 0;
  bool all_ones = true;
  for (std::string line; std::getline(file, line);) {
    const std::vector<std::string> cells = split(line, ',');
    if (cells.size() != 3 || cells[0] != std::to_string(++books)) return false;
    total += parse_count(cells[1]).value_or(0);
    all_ones = all_ones && cells[1] == "1";
  }
  return books > 0 && (all_ones || total == kTotalWeight);
}

}  // namespace reelmath::stake
