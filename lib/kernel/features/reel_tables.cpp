#include "kernel/features/reel_tables.hpp"

#include <algorithm>

#include "kernel/lanes/split_mix.hpp"

namespace reelmath {
namespace {

constexpr std::size_t kMostOptions = 1 << 16;

/// `above` is the number of stops from the top of the window to the one that is drawn.
StripTable strip_table(const ReelSource* source, const Strip& strip, int above) {
  const int stops = strip.symbols.count();
  StripTable table{
      .source = source, .stops = DrawTable(strip.weights), .length = (kPackedSide + stops - 1) / stops * stops};
  for (int stop = 0; stop < table.length + 2 * kPackedSide; ++stop) table.ring.push_back(strip.at(Stop(stop)).value());
  const std::vector<std::uint16_t>& by_place = table.stops.by_place;
  for (const int stop : by_place) table.cursors.push_back(strip.wrapped(Stop(stop - above)).value());
  if (source == nullptr || source->kind != ReelSource::Kind::kOdds) return table;
  table.symbols = WindowTable(static_cast<int>(by_place.size()), 1);
  for (int place = 0; place < std::ssize(by_place); ++place) table.symbols.set(place, 0, table.ring[by_place[place]]);
  return table;
}

void share(const DrawTable& draw, const DrawName& draw_name, SharedDraws& draws, int first_item = 0) {
  const SharedWord word(draw_name);
  draws.resize(std::max<std::size_t>(draws.size(), (draw_name.item - first_item) / SharedWord::kDraws + 1));
  FourDraws& four = draws[(draw_name.item - first_item) / SharedWord::kDraws];
  four.label = word.label;
  four.totals.at(word.part) = draw.total <= kMostTickets ? draw.total : 0;
  four.weights.at(word.part) = draw.weights;
  four.names.at(word.part) = draw_name;
  four.has_large = four.has_large || draw.total > kMostTickets;
}

Strips side_by_side(const std::vector<StripTable>& reels, DrawName::Kind kind) {
  static constexpr std::array<std::uint8_t, 2 * kPackedSide> kBlankRing{};
  static constexpr std::uint16_t kOnlyStop = 0;
  Strips strips{.stops = SharedDraws((reels.size() + SharedWord::kDraws - 1) / SharedWord::kDraws)};
  for (int reel = 0; const StripTable& table : reels) {
    const ReelSource::Kind has = table.source != nullptr ? table.source->kind : ReelSource::Kind::kStrip;
    const bool is_strip = has == ReelSource::Kind::kStrip;
    strips.lengths[reel] = is_strip ? table.length : kPackedSide;
    strips.rings.at(reel) = is_strip ? table.ring.data() : kBlankRing.data();
    strips.cursors.at(reel) = is_strip ? table.cursors.data() : &kOnlyStop;
    if (is_strip) share(table.stops, {.kind = kind, .item = reel}, strips.stops);
    if (!is_strip)
      (has == ReelSource::Kind::kOdds ? strips.odds_reels : strips.twin_reels) |= Bitboard::of_reel(Reel(reel));
    ++reel;
  }
  return strips;
}

void share_draws(const Mode& mode, ReelTables& tables) {
  using enum DrawName::Kind;
  share(tables.set_draw, {kReelSet}, tables.shared.set);
  share(tables.multiplier_draw, {kMultiplier}, tables.shared.multiplier);
  for (int item = 0; const DrawTable& draw : tables.replacement_draws)
    share(draw, {.kind = kReplacement, .item = item++}, tables.shared.replacements);
  for (int item = 0; const DrawTable& draw : tables.height_draws)
    share(draw, {.kind = kHeight, .item = item++}, tables.shared.heights);
  if (mode.top_reel && mode.top_reel->reel.kind == ReelSource::Kind::kStrip)
    share(tables.top.stops, {.kind = kStop, .item = DrawName::kTopReel}, tables.shared.top_stop, DrawName::kTopReel);
}

bool has_few_odds(const ReelSet& set) {
  constexpr int kMostSymbols = 24;
  return !set.reels.empty() && std::ranges::all_of(set.reels, [](const ReelSource& reel) {
    return reel.kind == ReelSource::Kind::kOdds && reel.strip.symbols.count() <= kMostSymbols;
  });
}

void add_odds(const Strip& odds, int cell, OddsBoard& board) {
  board.first[cell] = static_cast<std::int16_t>(odds.symbols.front().value());
  for (std::size_t option = 1; option < odds.symbols.size() && odds.weights.first_ticket(option) < odds.weights.total();
       ++option) {
    if (board.steps.size() < option) board.steps.emplace_back().bounds.fill(INT16_MAX);
    const auto bound = static_cast<int>((Uint128{odds.weights.first_ticket(option)} << 16) / odds.weights.total());
    board.steps[option - 1].bounds[cell] = static_cast<std::int16_t>(bound + INT16_MIN);
    board.steps[option - 1].symbols[cell] = static_cast<std::int16_t>(odds.symbols[Stop(option)].value());
  }
}

OddsBoard odds_board(const Mode& mode, const ReelSet& set) {
  constexpr int kInGroup = SharedWord::kDraws;
  OddsBoard board;
  for (const Reel reel : mode.reels()) board.is_tall = board.is_tall || mode.max_height(reel) > kInGroup;
  for (const Reel reel : mode.reels()) {
    for (const Row row : Indices<Row>(mode.max_height(reel))) {
      const int cell = reel.value() * (board.is_tall ? 2 * kInGroup : kInGroup) + row.value();
      const SharedWord word({.kind = DrawName::Kind::kCell, .place = Position{reel, row}.key()});
      board.inputs.at(cell / kInGroup) = (word.label + 1) * kSplitMixStep;
      add_odds(set.reels[reel].strip, cell, board);
    }
  }
  return board;
}

}  // namespace

DrawTable::DrawTable(const Weights& of) : weights(&of), total(of.total()) {
  if (of.size() > kMostOptions) return;
  for (const int option : options_by_place(of)) by_place.push_back(option);
}

Bitboard cells_on(ReelSelection reels) {
  Bitboard cells;
  for (const Reel reel : Indices<Reel>(kPackedSide)) {
    if (reels.contains(reel)) cells |= Bitboard::of_reel(reel);
  }
  return cells;
}

bool ReelTables::can_take(const Mode& mode) {
  std::size_t longest =
      std::max(mode.multiplier.values.size(), mode.top_reel ? mode.top_reel->reel.strip.symbols.size() : 0);
  for (const ReelSet& set : mode.reel_sets.values) {
    for (const ReelSource& reel : set.reels) longest = std::max(longest, reel.strip.symbols.size());
  }
  for (const Strip& refill : mode.tumble.value_or(Tumble()).refill) longest = std::max(longest, refill.symbols.size());
  for (const Draw<int>& heights : mode.rows) longest = std::max(longest, heights.values.size());
  for (const Replacement& replacement : mode.replacements) longest = std::max(longest, replacement.with.values.size());
  return longest < kMostOptions;
}

ReelTables::ReelTables(const Mode& mode)
    : set_draw(mode.reel_sets.weights),
      multiplier_draw(mode.multiplier.weights),
      has_one_window(!effects_of(mode).has_any({Effect::kDrawnHeights, Effect::kTwinReels})),
      move_on(mode.tumble || mode.hooks.uses().has(logic::Use::kNudges)) {
  for (std::size_t reel = 0; mode.tumble && reel < mode.tumble->refill.size(); ++reel)
    refills.push_back(strip_table(nullptr, mode.tumble->refill[Reel(reel)], -1));
  of_refills = side_by_side(refills, DrawName::Kind::kRefillStop);
  const bool has_odds_boards = std::ranges::all_of(mode.reel_sets.values, has_few_odds);
  for (const ReelSet& set : mode.reel_sets.values) {
    std::vector<StripTable>& own = sets.emplace_back();
    for (const ReelSource& reel : set.reels)
      own.push_back(reel.kind == ReelSource::Kind::kSameAs ? StripTable{&reel}
                                                           : strip_table(&reel, reel.strip, mode.stop_row.value()));
    of_sets.push_back(side_by_side(own, DrawName::Kind::kStop));
    if (has_odds_boards) odds_boards.push_back(odds_board(mode, set));
  }
  if (mode.top_reel) top = strip_table(&mode.top_reel->reel, mode.top_reel->reel.strip, 0);
  for (const Reel reel : mode.top_reel ? mode.top_reel->over : std::vector<Reel>()) {
    top_cells.push_back(reel.value() * kPackedSide);
    top_row.add({reel, Row(0)});
  }
  for (const Reel reel : mode.reels()) {
    std::vector<std::uint8_t>& rows = rows_by_place.emplace_back();
    for (const int option : height_draws.emplace_back(mode.rows[reel].weights).by_place)
      rows.push_back((1U << (mode.rows[reel].values[option] + mode.top_rows(reel))) - 1);
  }
  for (const Replacement& replacement : mode.replacements) {
    replacement_draws.emplace_back(replacement.with.weights);
    replaced.emplace_back(bytecode::Selector(replacement.source), cells_on(replacement.on_reels));
  }
  share_draws(mode, *this);
}

}  // namespace reelmath
