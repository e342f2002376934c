#pragma once

#include "stake/books/fields.hpp"

namespace reelmath::stake {

/// Writes rounds as books, in the events of StakeEngine/math-sdk.
class BookWriter {
 public:
  /// `max_win` is the table's largest payout.
  BookWriter(JsonWriter& json, const Game& game, const Payouts& payouts, Cents max_win)
      : json_(json), fields_(json, game), game_(game), payouts_(payouts), max_win_(max_win) {}

  /// The fields from "payoutMultiplier" on. The round has Detail::kHooks.
  void write(const Round& round);

 private:
  /// A feature that has begun and not ended.
  struct Running {
    bool is_free = false;
    Cents win = 0;
  };
  /// How far the round has been told.
  struct Telling {
    std::vector<Cents> amounts;
    std::size_t next_amount = 0;
    std::vector<Running> features;
    int next_index = 0;
    Cents total = 0;
    Cents in_free_spins = 0;
    Fraction multiplier = 1;
    bool had_free_spins = false;
    bool is_capped = false;
  };

  void event(std::string_view type, const auto& write_fields);
  void write_spin(const Spin& spin, const Spin* previous);
  void begin_feature(const Spin& spin, const Spin* previous);
  void end_feature();
  Cents write_boards(const Spin& spin);
  void write_reveal(const Spin& spin, const ClientBoards& boards);
  void write_multiplier(const Spin& spin, const Evaluation& board);
  Cents write_wins(const Evaluation& board);
  void write_total(const Spin& spin);
  void write_retrigger(const Spin& spin);

  JsonWriter& json_;
  Fields fields_;
  const Game& game_;
  const Payouts& payouts_;
  Cents max_win_;
  Telling told_;
};

}  // namespace reelmath::stake
