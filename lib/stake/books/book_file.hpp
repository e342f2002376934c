#pragma once

#include "stake/selection.hpp"
#include "stake/weights.hpp"
#include "support/files.hpp"

namespace reelmath::stake {

/// Where a mode's books come from.
struct BookSource {
  const Game& game;
  const Payouts& payouts;
  Simulator& simulator;
  std::uint64_t seed = 0;
  std::string log_name;  // of the file that `constructed_log` goes into
};

/// Plays the selection with the plain evaluator, and writes it as JSON Lines in one Zstandard frame. Returns the books,
/// without their weights. Throws WriteError or Interrupted.
std::vector<Book> write_books(OutputFile& file, const BookSource& source, const Selection& selection,
                              const RunControl& control);

/// The constructed rounds, as `spin --log` reads them.
std::string constructed_log(const Game& game, const Selection& selection);

}  // namespace reelmath::stake
