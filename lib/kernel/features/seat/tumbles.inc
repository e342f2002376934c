// Part of feature_player.cpp: the reels of one board as they move on, in a tumble or a nudge.

void Seat::nudge(int reel, std::int64_t distance) const {
  const ReelSource& source = *tables_.strips.sets[at(kReelSet)][reel].source;
  require(source.kind == ReelSource::Kind::kStrip);
  std::uint16_t& cursor = bank_.cursors[lane_][reel];
  const Stop top = source.strip.wrapped(Stop(cursor + distance % source.strip.symbols.count()));
  cursor = top.value();
  for (const int cell : SetBits((Bitboard::of_reel(Reel(reel)) & window()) - held()))
    write_symbol(one_cell(cell), source.strip.at(top + cell % kPackedSide).value());
}

/// How a reel falls: the bytes for `move_cells` without the new symbols, and those that take one.
struct Fall {
  std::uint64_t moves = 0;
  std::uint64_t incoming = 0;
};

/// By the rows that have gone, and then the same under a top reel.
constexpr auto kFalls = [] {
  std::array<Fall, 2 * 256> falls{};
  for (int index = 0; index < 2 * 256; ++index) {
    int to = kPackedSide;
    for (int from = kPackedSide - 1; from >= index / 256; --from) {
      if ((index >> from & 1) == 0) falls[index].moves |= static_cast<std::uint64_t>(from) << 8 * --to;
    }
    while (to > index / 256) falls[index].incoming |= std::uint64_t{0xFF} << 8 * --to;
    falls[index].moves |= falls[index].incoming & kLowBits * 0x80;
  }
  return falls;
}();

/// The cursors have been raised. An odds reel gets any symbols.
HWY_INLINE void plan_fall(Bitboard gone, const Strips& supply, const Cursors& cursors, int reels, Bitboard top_row,
                          PackedBoard& moves) {
  for (int reel = 0; reel < kPackedSide && reel < reels; ++reel) {
    const unsigned top = top_row.rows_of(Reel(reel));
    const Fall& fall = kFalls[256 * top + gone.rows_of(Reel(reel))];
    set_column(moves, reel, fall.moves | (word_at(supply.rings[reel] + cursors[reel]) << 8 * top & fall.incoming));
  }
}

HWY_INLINE void Seat::move_numbers(int from, int to) const {
  values().move(from, to);
  copies().move(from, to);
}

HWY_INLINE int last_cell(Bitboard cells) { return kPackedCells - 1 - std::countl_zero(bits_of(cells)); }

/// Values and copies fall with their symbols.
HWY_INLINE void Seat::drop_numbers(Bitboard gone) const {
  values().reset(gone);
  copies().reset(gone);
  for (Bitboard rest = (values().changed() | copies().changed()) - tables_.strips.top_row; !rest.empty();) {
    const int cell = last_cell(rest);
    rest -= one_cell(cell);
    move_numbers(cell, cell + std::popcount(gone.rows_of(position_of(cell).reel) >> cell % kPackedSide));
  }
}

/// The cursors have been raised. Returns the new cells.
Bitboard Seat::fall_past_held(Bitboard gone) const {
  Bitboard fresh;
  for (int reel = 0; reel < tables_.reels; ++reel) {
    Bitboard gaps = (window() - held()) & Bitboard::of_reel(Reel(reel));
    for (Bitboard staying = gaps - gone; !staying.empty();) {
      board()[last_cell(gaps)] = board()[last_cell(staying)];
      move_numbers(last_cell(staying), last_cell(gaps));
      staying -= one_cell(last_cell(staying));
      gaps -= one_cell(last_cell(gaps));
    }
    const std::uint8_t* incoming = tables_.strips.supply(at(kReelSet)).rings[reel] + bank_.cursors[lane_][reel];
    for (const int cell : SetBits(gaps)) board()[cell] = *incoming++;
    fresh |= gaps;
  }
  return fresh;
}

void Seat::draw_top_odds(Bitboard cells) const {
  const StripTable& odds = tables_.strips.top;
  for (const int cell : SetBits(cells))
    board()[cell] = odds.ring[draw(odds.stops, {DrawName::Kind::kCell, tumbles(), 0, position_of(cell).key()})];
}

/// Returns the new cells.
HWY_INLINE Bitboard Seat::slide_top_reel(Bitboard leaving) const {
  const StripTable& strip = tables_.strips.top;
  const std::span<const int> cells = tables_.strips.top_cells;
  const bool has_numbers = !((values().changed() | copies().changed()) & tables_.strips.top_row).empty();
  std::uint64_t symbols = 0;
  int kept = 0;
  for (const int cell : cells) {
    const bool stays = !has_cell(leaving, cell);
    if (has_numbers && stays) move_numbers(cell, cells[kept]);
    symbols |= std::uint64_t{board()[cell]} * stays << 8 * kept;
    kept += static_cast<int>(stays);
  }
  int cursor = bank_.top_cursors[lane_] + static_cast<int>(cells.size()) - kept;
  bank_.top_cursors[lane_] = cursor -= cursor >= strip.length ? strip.length : 0;
  symbols |= word_at(&strip.ring[cursor]) & ~std::uint64_t{0} << 8 * kept;
  std::uint64_t fresh = 0;
  for (int i = 0; const int cell : cells) {
    board()[cell] = symbols >> 8 * i & 0xFF;
    fresh |= std::uint64_t{i++ >= kept} << cell;
  }
  if (strip.source->kind == ReelSource::Kind::kOdds) Seat(*this).draw_top_odds(cells_of(fresh));
  return cells_of(fresh);
}
