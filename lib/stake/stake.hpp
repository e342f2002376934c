#pragma once

#include <string>
#include <vector>

#include "stake/weights.hpp"
#include "support/run_control.hpp"

/// The files of a game for Stake Engine, whose server draws each round from a weighted table of rounds called books.
namespace reelmath::stake {

/// What was written for one bet, which Stake Engine calls a mode.
struct PublishedMode {
  std::string name;
  Game game;
  Result figures;  // the machine's
  Odds odds;       // the same, by the table's bands
  std::vector<Book> books;
  std::uint64_t searched = 0;            // rounds
  std::vector<std::string> constructed;  // what the last books show
  std::uint64_t rounded = 0;             // books whose win was changed
  std::optional<Cents> cap;

  Cents largest() const { return odds.bands.start(odds.bands.size() - 1); }
  /// The table's own figures.
  double chance_of(const std::function<bool(const Book&)>& is_counted) const;
  double chance_of_largest() const;
  double hit_frequency() const;
  double rtp() const;
  double std_dev() const;
};

/// The names of a mode's files.
struct ModeFiles {
  std::string name;
  std::string books;
  std::string table;
  std::string log;  // of its constructed rounds, if it has any
};

constexpr const char* kIndexFile = "index.json";

std::vector<ModeFiles> files_of(const std::vector<Game>& games);

/// Throws InputError for a game with sessions or choices, which no table can hold.
void require_stateless(const Game& game);

/// Writes the index, and the files of each game, which is one bet of a machine. No file appears unless all are whole.
/// Throws InputError, WriteError or Interrupted.
std::vector<PublishedMode> publish(const std::vector<Game>& games, const std::string& folder, const Options& options,
                                   const RunControl& control = {});

/// Whether a file is a lookup table of this release or an earlier one, whose weights nobody has changed.
bool is_untouched_table(const std::string& path);

}  // namespace reelmath::stake
