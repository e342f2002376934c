#include "stake/books/events.hpp"

#include <algorithm>
#include <numeric>

#include "formats/variables_json.hpp"
#include "machine/logic_facts.hpp"
#include "stake/books/amounts.hpp"

namespace reelmath::stake {
namespace {

int spins_in_all(const FeatureState& feature) { return feature.spins_played + feature.spins_left; }

/// The cells of the spin's last board that award spins in the mode.
CellSet awarding_cells(const Spin& spin, ModeId mode) {
  CellSet cells;
  for (const Win& win : spin.evaluations.back().wins) {
    if (win.grant && win.grant->mode == mode) cells |= win.cells;
  }
  return cells;
}

bool awards_own_mode(const Spin& spin) {
  const auto by_rule = [&](const Evaluation& board) {
    return std::ranges::any_of(board.wins, [&](const Win& win) { return win.grant && win.grant->mode == spin.mode; });
  };
  const auto by_logic = [&](const Deed& deed) { return deed.op == logic::Op::kAward && ModeId(deed.id) == spin.mode; };
  return std::ranges::any_of(spin.evaluations, by_rule) || std::ranges::any_of(spin.deeds, by_logic);
}

}  // namespace

void BookWriter::event(std::string_view type, const auto& write_fields) {
  json_.object([&] {
    json_.field("index", told_.next_index++);
    json_.field("type", type);
    write_fields();
  });
}

void BookWriter::write(const Round& round) {
  told_ = {shown_amounts(round, payouts_)};
  json_.field("payoutMultiplier", payouts_.of(round.win));
  json_.key("events").tuple([&] {
    for (const Spin* previous = nullptr; const Spin& spin : round.spins) {
      if (!told_.is_capped) write_spin(spin, std::exchange(previous, &spin));
    }
    while (!told_.features.empty()) end_feature();
    event("finalWin", [&] { json_.field("amount", told_.total); });
  });
  const char* uncapped = told_.total > 0 ? "basegame" : "0";
  json_.field("criteria", told_.is_capped ? "wincap" : told_.had_free_spins ? "freegame" : uncapped);
  json_.field("baseGameWins", in_bets(told_.total - told_.in_free_spins));
  json_.field("freeGameWins", in_bets(told_.in_free_spins));
}

void BookWriter::write_spin(const Spin& spin, const Spin* previous) {
  if (spin.before.spins_played == 0) begin_feature(spin, previous);
  const bool is_free = told_.features.back().is_free;
  if (is_free) {
    event("updateFreeSpin", [&] {
      json_.field("amount", spin.before.spins_played);
      json_.field("total", spins_in_all(spin.before));
    });
  }
  const Cents win = write_boards(spin);
  for (Running& feature : told_.features) feature.win += win;
  told_.in_free_spins += is_free ? win : 0;
  if (win > 0 && !told_.is_capped) {
    event("setWin", [&] {
      json_.field("amount", win);
      json_.field("winLevel", win_level(win, WinScale::kSpin, max_win_));
    });
  }
  write_total(spin);
  if (is_free && !told_.is_capped) write_retrigger(spin);
  if (spin.after.spins_left == 0) end_feature();
}

/// All but a round's one paid spin, with any respins, is free spins to the client.
void BookWriter::begin_feature(const Spin& spin, const Spin* previous) {
  const bool is_free = previous != nullptr || spin.before.spins_left > 1;
  told_.features.push_back({is_free});
  if (!is_free) return;
  told_.had_free_spins = true;
  const bool follows_award = previous != nullptr && !previous->awarded.empty();
  event("freeSpinTrigger", [&] {
    json_.field("totalFs", spin.before.spins_left);
    fields_.write_positions("positions", follows_award ? awarding_cells(*previous, spin.mode) : CellSet());
    json_.field("mode", game_.mode(spin.mode).name);
  });
}

void BookWriter::end_feature() {
  const Running feature = told_.features.back();
  told_.features.pop_back();
  if (!feature.is_free) return;
  event("freeSpinEnd", [&] {
    json_.field("amount", feature.win);
    json_.field("winLevel", win_level(feature.win, WinScale::kFeature, max_win_));
  });
}

Cents BookWriter::write_boards(const Spin& spin) {
  const Mode& mode = game_.mode(spin.mode);
  const ClientBoards boards = client_boards(mode, spin);
  if (!boards.first.empty()) write_reveal(spin, boards);
  Cents spin_win = 0;
  for (std::size_t i = 0; i < spin.evaluations.size() && !told_.is_capped; ++i) {
    if (i > 0 && !boards.falls[i - 1].exploding.empty()) {
      event("tumbleBoard", [&] {
        fields_.write_columns("newSymbols", mode, boards.falls[i - 1].arriving);
        fields_.write_positions("explodingSymbols", boards.falls[i - 1].exploding);
      });
    }
    write_multiplier(spin, spin.evaluations[i]);
    const Cents win = write_wins(spin.evaluations[i]);
    spin_win += win;
    told_.total += win;
    if (win > 0 && mode.tumble) event("updateTumbleWin", [&] { json_.field("amount", spin_win); });
    told_.is_capped = told_.total == payouts_.cap();
    if (told_.is_capped) event("wincap", [&] { json_.field("amount", told_.total); });
  }
  return spin_win;
}

void BookWriter::write_reveal(const Spin& spin, const ClientBoards& boards) {
  event("reveal", [&] {
    fields_.write_columns("board", game_.mode(spin.mode), boards.first);
    json_.key("paddingPositions").array(boards.top_stops);
    json_.field("gameType", told_.features.back().is_free ? "freegame" : "basegame");
    json_.key("anticipation").array(anticipation_of(game_, spin));
    const Evaluation& first = spin.evaluations.front();
    if (const Board& landed = spin.landed(first); landed != first.shown()) {
      Columns columns;
      for (const Reel reel : landed.reels())
        columns.emplace_back(landed.column(reel).begin(), landed.column(reel).end());
      fields_.write_columns("landedBoard", game_.mode(spin.mode), columns);
    }
  });
}

void BookWriter::write_multiplier(const Spin& spin, const Evaluation& board) {
  const Fraction multiplier = spin.multiplier * board.meter * board.tumble_multiplier * board.hook_multiplier;
  if (std::exchange(told_.multiplier, multiplier) != multiplier)
    event("updateGlobalMult", [&] { json_.field("globalMult", multiplier); });
}

Cents BookWriter::write_wins(const Evaluation& board) {
  const auto amounts = std::span(told_.amounts).subspan(told_.next_amount, board.wins.size());
  told_.next_amount += amounts.size();
  const Cents total = std::reduce(amounts.begin(), amounts.end());
  if (total == 0) return 0;
  event("winInfo", [&] {
    json_.field("totalWin", total);
    json_.key("wins").tuple([&] {
      for (std::size_t i = 0; i < amounts.size(); ++i) {
        if (amounts[i] > 0) json_.object([&] { fields_.write_win(board.wins[i], board.shown(), amounts[i]); });
      }
    });
  });
  return total;
}

/// What math-sdk has no event for goes here, where a client that does not know it passes over it.
void BookWriter::write_total(const Spin& spin) {
  event("setTotalWin", [&] {
    json_.field("amount", told_.total);
    if (holds_cells(game_.mode(spin.mode))) fields_.write_positions("held", positions_of(spin.after.held));
    if (!spin.variables.empty()) write_variables(json_.key("vars"), game_.machine(), spin.variables);
  });
}

void BookWriter::write_retrigger(const Spin& spin) {
  if (spins_in_all(spin.after) <= spins_in_all(spin.before) || !awards_own_mode(spin)) return;
  event("freeSpinRetrigger", [&] {
    json_.field("totalFs", spins_in_all(spin.after));
    fields_.write_positions("positions", awarding_cells(spin, spin.mode));
  });
}

}  // namespace reelmath::stake
