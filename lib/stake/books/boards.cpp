#include "stake/books/boards.hpp"

#include <algorithm>

namespace reelmath::stake {
namespace {

/// Adds the cells that must leave a reel, and returns those that must come into view, from the top.
std::vector<Cell> fall_on_reel(Reel reel, const Evaluation& before, const Board& after, CellSet& exploding) {
  const std::span<const Cell> next = after.column(reel);
  std::size_t unfilled = next.size();
  for (Row row(before.shown().height(reel) - 1); row >= Row(0); row = row - 1) {
    const Position at{reel, row};
    if (!before.removed.contains(at) && unfilled > 0 && before.shown()[at] == next[unfilled - 1]) {
      --unfilled;
    } else {
      exploding.add(at);
    }
  }
  return {next.begin(), next.begin() + static_cast<std::ptrdiff_t>(unfilled)};
}

const Strip& strip_of(const Mode& mode, const Spin& spin, Reel reel) {
  const Indexed<Reel, ReelSource>& reels = mode.reel_sets.values[spin.reel_set].reels;
  return reels[reels[reel].kind == ReelSource::Kind::kSameAs ? reels[reel].same_as : reel].strip;
}

/// The least count of the rule that gives an award.
std::optional<int> least_trigger(const Game& game, ModeId mode, RuleId rule) {
  for (const auto& entry : game.mode(mode).rules[rule].awards.entries) {
    const Prize* prize = game.prize(mode, rule, entry.from);
    if (prize != nullptr && prize->award) return entry.from;
  }
  return std::nullopt;
}

/// The first reel that lands with the rule one short of its award.
Reel first_tense_reel(const Rule& rule, int trigger, const Board& board) {
  const CellSet cells = board.cells_with(rule.selector);
  Reel reel;
  for (int count = 0; reel < Reel(board.reel_count()) && count < trigger - 1; ++reel) {
    const int on_reel = rule.counting.on_reels.contains(reel) ? (cells & CellSet::of_reel(reel)).count() : 0;
    const int needed = rule.counting.needs_full_reels() ? board.height(reel) : 1;
    if (on_reel < needed && rule.counting.is_from_left() && rule.counting.on_reels.contains(reel))
      return Reel(board.reel_count());
    count += rule.counting.measure == Measure::kCells ? on_reel : static_cast<int>(on_reel >= needed);
  }
  return reel;
}

}  // namespace

ClientBoards client_boards(const Mode& mode, const Spin& spin) {
  const Board& board = spin.evaluations.front().shown();
  ClientBoards boards{.falls = std::vector<Fall>(spin.evaluations.size() - 1)};
  for (const Reel reel : board.reels()) {
    const std::span<const Cell> column = board.column(reel);
    const Strip& strip = strip_of(mode, spin, reel);
    const std::optional<Stop> stop = spin.stops[reel];
    const Stop top = stop ? strip.wrapped(*stop - mode.stop_row.value()) : Stop();
    const auto hidden = [&](int offset, const Cell& neighbour) {
      return stop ? Cell{strip.at(top + offset)} : Cell{neighbour.symbol};
    };
    // The hidden cell above is the first to fall into view, so each fall brings that of the next.
    Cell above = hidden(-1, column.front());
    for (std::size_t i = boards.falls.size(); i-- > 0;) {
      Fall& fall = boards.falls[i];
      std::vector<Cell>& arriving = fall.arriving.emplace_back(
          fall_on_reel(reel, spin.evaluations[i], spin.evaluations[i + 1].shown(), fall.exploding));
      arriving.insert(arriving.begin(), above);
      above = arriving.back();
      arriving.pop_back();
    }
    std::vector<Cell>& padded = boards.first.emplace_back(1, above);
    padded.insert(padded.end(), column.begin(), column.end());
    padded.push_back(hidden(board.height(reel) - mode.top_rows(reel), column.back()));
    boards.top_stops.push_back(top);
  }
  return boards;
}

std::vector<int> anticipation_of(const Game& game, const Spin& spin) {
  const Board& board = spin.evaluations.front().shown();
  const Indexed<RuleId, Rule>& rules = game.mode(spin.mode).rules;
  Reel first(board.reel_count());
  for (const RuleId rule : rules.ids()) {
    const std::optional<int> trigger = least_trigger(game, spin.mode, rule);
    if (rules[rule].kind == RuleKind::kScatter && trigger > 1)
      first = std::min(first, first_tense_reel(rules[rule], *trigger, board));
  }
  std::vector<int> places;
  for (const Reel reel : board.reels()) places.push_back(std::max(0, reel.value() - first.value() + 1));
  return places;
}

}  // namespace reelmath::stake
