#pragma once

#include <cstdint>
#include <string>

#include "rules/events.hpp"

namespace reelmath::sheets {

/// Writes rounds as the "events" of Stake Engine books. Amounts are in hundredths of the bet.
class StakeEvents {
 public:
  explicit StakeEvents(Game game);

  /// Appends a JSON array that ends with the event "finalWin", whose amount is `payout`.
  void append(const Round& round, std::int64_t payout, std::string& text);

 private:
  void begin(std::string_view type, std::string& text);
  void append_board(const Board& board, std::string& text) const;
  void append_evaluation(const Evaluation& evaluation, std::string& text);
  void append_win(const Win& win, std::string& text) const;
  double hundredths(Credits amount) const;

  Game game_;
  Indexed<SymbolId, std::string> names_;  // as JSON
  int next_index_ = 0;
};

}  // namespace reelmath::sheets
