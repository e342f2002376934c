#include "sheets/export/stake_events.hpp"

#include <fmt/format.h>

#include <iterator>

#include "formats/json/writer.hpp"

namespace reelmath::sheets {
namespace {

void append_array(const auto& items, std::string& text, const auto& append_item) {
  text += '[';
  for (const auto& item : items) {
    append_item(item);
    text += ',';
  }
  if (text.back() == ',') text.pop_back();
  text += ']';
}

void append_positions(const CellSet& cells, std::string& text) {
  append_array(cells.positions(), text, [&](Position at) {
    fmt::format_to(std::back_inserter(text), R"({{"reel":{},"row":{}}})", at.reel.value(), at.row.value());
  });
}

}  // namespace

StakeEvents::StakeEvents(Game game) : game_(std::move(game)) {
  for (const Symbol& symbol : game_.machine().symbols) names_.push_back(json_string(symbol.name));
}

void StakeEvents::append(const Round& round, std::int64_t payout, std::string& text) {
  next_index_ = 0;
  text += '[';
  for (const Spin& spin : round.spins) {
    for (const Evaluation& evaluation : spin.evaluations) {
      const bool first = &evaluation == &spin.evaluations.front();
      begin(first ? "reveal" : "tumbleBoard", text);
      if (first) {
        fmt::format_to(std::back_inserter(text), R"(,"gameType":{},"spinsLeft":{},"stops":)",
                       json_string(game_.mode(spin.mode).name), spin.before.spins_left - 1);
        append_array(spin.stops, text,
                     [&](std::optional<Stop> stop) { text += stop ? std::to_string(stop->value()) : "null"; });
      }
      append_evaluation(evaluation, text);
    }
    if (spin.win == Credits()) continue;
    begin("setWin", text);
    fmt::format_to(std::back_inserter(text), R"(,"amount":{}}})", hundredths(spin.win));
  }
  begin("finalWin", text);
  fmt::format_to(std::back_inserter(text), R"(,"amount":{}{}}}])", payout,
                 round.win < round.uncapped_win ? R"(,"capped":true)" : "");
}

void StakeEvents::begin(std::string_view type, std::string& text) {
  if (next_index_ > 0) text += ',';
  fmt::format_to(std::back_inserter(text), R"({{"index":{},"type":"{}")", next_index_++, type);
}

void StakeEvents::append_board(const Board& board, std::string& text) const {
  append_array(board.reels(), text, [&](Reel reel) {
    append_array(board.column(reel), text, [&](const Cell& cell) {
      text += R"({"name":)";
      text += names_[cell.symbol];
      if (cell.value != 0) fmt::format_to(std::back_inserter(text), R"(,"value":{})", cell.value.to_double());
      text += '}';
    });
  });
}

void StakeEvents::append_evaluation(const Evaluation& evaluation, std::string& text) {
  text += R"(,"board":)";
  append_board(evaluation.board, text);
  if (evaluation.expanded) {
    text += R"(,"expandedBoard":)";
    append_board(*evaluation.expanded, text);
  }
  if (evaluation.meter != 1) fmt::format_to(std::back_inserter(text), R"(,"meter":{})", evaluation.meter.to_double());
  text += '}';
  if (evaluation.wins.empty()) return;
  begin("winInfo", text);
  text += R"(,"wins":)";
  append_array(evaluation.wins, text, [&](const Win& win) { append_win(win, text); });
  if (!evaluation.removed.empty()) {
    text += R"(,"removed":)";
    append_positions(evaluation.removed, text);
  }
  text += '}';
}

void StakeEvents::append_win(const Win& win, std::string& text) const {
  const auto out = std::back_inserter(text);
  fmt::format_to(out, R"({{"rule":{},"count":{},"win":{},"multiplier":{})", json_string(game_.rule_of(*win.prize).name),
                 win.prize->count, hundredths(win.amount), win.stake().to_double());
  if (win.line) fmt::format_to(out, R"(,"line":{})", win.line->value());
  if (win.grant) {
    fmt::format_to(out, R"(,"award":{{"mode":{},"spins":{}}})", json_string(game_.mode(win.grant->mode).name),
                   win.grant->spins);
  }
  text += R"(,"positions":)";
  append_positions(win.cells, text);
  text += '}';
}

double StakeEvents::hundredths(Credits amount) const {
  return (game_.to_fraction(amount) / game_.bet() * 100).to_double();
}

}  // namespace reelmath::sheets
