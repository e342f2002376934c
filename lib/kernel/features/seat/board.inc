// Part of feature_player.cpp: dealing and writing the cells of one board.

HWY_INLINE std::uint64_t Seat::ticket(std::uint64_t total, const DrawName& draw_name) const {
  return bank_.later_draws.ticket(at(kSpinKey), draw_name, total);
}

/// For a draw that is not made as the reels land.
HWY_INLINE std::size_t Seat::draw(const DrawTable& table, const DrawName& draw_name) const {
  return table.option_of(ticket(table.total, draw_name));
}

void Seat::deal_landed() const {
  if (!mode().copies.empty()) deal(window() - held(), 0);
  if (!tables_.strips.replaced.empty()) replace(window());
}

/// Cells that have just got their symbols. `writer` is as in a value's DrawName.
HWY_INLINE void Seat::deal(Bitboard cells, int writer) const {
  values().reset(cells);
  copies().reset(cells);
  if (!mode().copies.empty()) {
    for (const int cell : SetBits(on_board()(tables_.copied) & cells))
      copies().set(cell, bank_.scaled(mode().copies_of(SymbolId(board()[cell]))));
  }
  if (tables_.has_values) at(kUndrawn) |= number_of(cells);
  if (writer > 0) draw_values(cells, writer);
}

HWY_INLINE void Seat::draw_odds(int cell) const {
  const StripTable& odds = tables_.strips.sets[at(kReelSet)][cell / kPackedSide];
  board()[cell] = odds.ring[draw(odds.stops, {DrawName::Kind::kCell, tumbles(), 0, position_of(cell).key()})];
}

HWY_INLINE Scaled Seat::drawn_value(int cell, int writer) const {
  Position from = position_of(cell);
  // A twin reel copies the values of its source too.
  if (tables_.effects.has(Effect::kTwinReels) && writer == 0) [[unlikely]]
    from.reel = tables_.strips.origin_of(at(kReelSet), from.reel);
  const ValueTable& options = tables_.values[board()[cell]];
  return options.scaled[draw(options.draw, {DrawName::Kind::kValue, tumbles(), writer, from.key()})];
}

void Seat::draw_values(Bitboard cells, int writer) const {
  const Bitboard undrawn = cells & cells_in(kUndrawn);
  if (undrawn.empty()) return;
  for (const int cell : SetBits(undrawn & on_board()(tables_.valued))) values().set(cell, drawn_value(cell, writer));
  at(kUndrawn) &= ~number_of(cells);
}

void Seat::replace(Bitboard cells) const {
  for (int i = 0; i < std::ssize(tables_.strips.replaced); ++i) {
    const auto& [sources, on_reels] = tables_.strips.replaced[i];
    const Bitboard replaced = on_board()(sources) & on_reels & cells;
    fill_cells(replaced, notes().replacements[i], board());
    deal(replaced, i + 1);
  }
}

HWY_INLINE void Seat::write_symbol(Bitboard cells, int symbol) const {
  fill_cells(cells, symbol, board());
  values().reset(cells);
  copies().reset(cells);
  at(kUndrawn) &= ~number_of(cells);
  if (const int own_copies = mode().copies_of(SymbolId(symbol)); own_copies > 1) {
    for (const int cell : SetBits(cells)) copies().set(cell, bank_.scaled(own_copies));
  }
  if (const ValueTable& options = tables_.values[symbol]; !options.scaled.empty()) {
    for (const int cell : SetBits(cells)) values().set(cell, options.scaled[draw(options.draw, next_draw())]);
  }
}

void Seat::expand() const {
  PackedBoard& expanded = bank_.expanded_boards[lane_];
  Notes& own = notes();
  copy_board(board(), expanded);
  own.expanded = {};
  const Finder finder = on_board();
  for (const ExpansionTable& expansion : tables_.expansions) {
    const Bitboard open = window() - finder(expansion.except);
    for (const int source : SetBits(finder(expansion.sources) & expansion.on_reels)) {
      const Bitboard targets = expansion.targets[source] & open;
      fill_cells(targets, board()[source], expanded);
      own.expanded |= targets;
      for (const int target : SetBits(targets)) own.sources[target] = source;
    }
  }
}

std::vector<HeldCell> Seat::cells_as_held(Bitboard cells) const {
  draw_values(cells);
  std::vector<HeldCell> found;
  found.reserve(cells.count());
  for (const int cell : SetBits(cells)) {
    found.push_back(
        {position_of(cell),
         {SymbolId(board()[cell]), bank_.fraction(values()[cell]), static_cast<int>(bank_.whole(copies()[cell]))}});
  }
  return found;
}
