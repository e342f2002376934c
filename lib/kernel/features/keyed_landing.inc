// Part of feature_player.cpp: landing keyed spins, straight into their lanes. Landings does the same for numbered ones.

/// Calls `visit` with each reel set that some of the lanes have, and with those lanes.
HWY_INLINE void for_each_set(Bank& bank, SomeLanes auto lanes, const auto& visit) {
  const Column& sets = bank[kReelSet];
  const bool has_one = bank.tables->strips.sets.size() == 1;
  for (auto rest = lanes; !rest.empty(); lanes = rest) {
    const std::int64_t set = sets[*lanes.begin()];
    rest = has_one ? lanes - lanes : lanes.where([&](int lane) HWY_ATTR { return sets[lane] ^ set; });
    visit(set, lanes - rest);
  }
}

/// The same loop with its length known to the compiler.
HWY_INLINE void with_reels(int reels, const auto& use) {
  unrolled<1, kPackedSide + 1>([&](int each) HWY_ATTR __attribute__((always_inline)) {
    if (reels == each) use(each);
  });
}

class KeyedLanding {
 public:
  KeyedLanding(Bank& bank, OddsDrawer& odds) : bank_(bank), odds_(odds) {}

  /// Gives each lane's next spin its key, and all that is drawn before its reels land.
  [[gnu::noinline]] void draw(Lanes lanes) {
    Bank& bank = bank_;
    const ModeTables& tables = *bank.tables;
    const ReelTables& strips = tables.strips;
    lanes.set(bank[kSpinKey], [&rounds = bank[kRound], &spins = bank[kSpinsInRound], block_key = *bank.block_key](
                                  int lane) HWY_ATTR { return key_of_spin(block_key, rounds[lane], spins[lane]); });
    if (strips.sets.size() > 1) {
      places_.draw(strips.shared.set, bank[kSpinKey], lanes);
      for (const int lane : lanes) bank[kReelSet][lane] = strips.set_draw.by_place[places_(lane, 0)];
    }
    if (tables.factors.drawn.size() > 1) {
      places_.draw(strips.shared.multiplier, bank[kSpinKey], lanes);
      for (const int lane : lanes)
        bank[kDrawnFactor][lane] = tables.factors.drawn[strips.multiplier_draw.by_place[places_(lane, 0)]];
    }
    for (std::size_t i = 0; i < strips.replacement_draws.size(); ++i) {
      if (i % SharedWord::kDraws == 0)
        places_.draw({&strips.shared.replacements[i / SharedWord::kDraws], 1}, bank[kSpinKey], lanes);
      const std::vector<SymbolId>& symbols = tables.mode.replacements[i].with.values;
      for (const int lane : lanes)
        bank.notes[lane].replacements[i] =
            symbols[strips.replacement_draws[i].by_place[places_(lane, i % SharedWord::kDraws)]].value();
    }
  }

  [[gnu::noinline]] void land(Lanes lanes) {
    Bank& bank = bank_;
    const ModeTables& tables = *bank.tables;
    const Column& held = bank[kHeld];
    // Odds alone can leave the held cells as they are.
    const bool has_odds_alone = !tables.strips.odds_boards.empty() && tables.strips.top_cells.empty();
    const Lanes holding = tables.holds_cells && !has_odds_alone ? nonzero(lanes, held) : Lanes();
    for (const int lane : holding) copy_board(bank.boards[lane], before_[lane]);
    for_each_set(bank, lanes, [&](std::int64_t set, Lanes own) HWY_ATTR { land_set(set, own, has_odds_alone); });
    if (!tables.strips.refills.empty()) start_refills(lanes);
    if (!tables.strips.top_cells.empty()) land_top_reel(lanes);
    for (const int lane : holding) blend(cells_of(held[lane]), before_[lane], bank.boards[lane], bank.boards[lane]);
  }

 private:
  HWY_INLINE void land_set(std::int64_t set, Lanes lanes, bool has_odds_alone) {
    Bank& bank = bank_;
    const Strips& strips = bank.tables->strips.of_sets[set];
    if (!bank.tables->strips.has_one_window) draw_heights(set, lanes);
    if (bank.tables->strips.odds_boards.empty()) land_strips(strips, lanes);
    if (!strips.odds_reels.empty()) {
      const std::int64_t spared = has_odds_alone ? kAllBits : 0;
      lanes.set(cells_, [&held = bank[kHeld], &windows = bank[kWindow], spared](int lane)
                            HWY_ATTR { return windows[lane] & ~(held[lane] & spared); });
      odds_.draw(lanes, cells_);
    }
    for (const int mark : SetBits(reel_marks(strips.twin_reels))) {
      const Reel twin = position_of(mark).reel;
      const int origin = bank.tables->strips.origin_of(set, twin).value();
      for (const int lane : lanes) set_column(bank.boards[lane], twin.value(), column_of(bank.boards[lane], origin));
    }
  }

  [[gnu::noinline]] void land_strips(const Strips& strips, Lanes lanes) {
    Bank& bank = bank_;
    const ReelTables& tables = bank.tables->strips;
    places_.draw(strips.stops, bank[kSpinKey], lanes);
    const auto rings = strips.rings;
    const auto cursors = strips.cursors;
    const auto land_reels = [&](int reels, Bitboard top_row) HWY_ATTR __attribute__((always_inline)) {
      for (const int lane : lanes) {
        std::array<std::uint16_t, kPackedSide> own;
        for (int reel = 0; reel < kPackedSide && reel < reels; ++reel) own[reel] = cursors[reel][places_(lane, reel)];
        for (int reel = 0; reel < kPackedSide && reel < reels; ++reel) {
          set_column(bank.boards[lane], reel, word_at(rings[reel] + own[reel]) << 8 * top_row.rows_of(Reel(reel)));
          bank.cursors[lane][reel] = own[reel];
        }
      }
    };
    if (!tables.top_row.empty()) return land_reels(bank.tables->reels, tables.top_row);
    with_reels(
        bank.tables->reels, [&](int reels) HWY_ATTR __attribute__((always_inline)) { land_reels(reels, {}); });
  }

  [[gnu::noinline]] void draw_heights(std::int64_t set, Lanes lanes) {
    const ReelTables& tables = bank_.tables->strips;
    Column& windows = bank_[kWindow];
    places_.draw(tables.shared.heights, bank_[kSpinKey], lanes);
    copy(lanes, windows, bank_[kHeld]);
    for (int reel = 0; reel < bank_.tables->reels; ++reel) {
      const int origin = tables.origin_of(set, Reel(reel)).value();
      const std::uint8_t* const rows = tables.rows_by_place[origin].data();
      for (const int lane : lanes)
        windows[lane] |= number_of(Bitboard::of_reel(Reel(reel), rows[places_(lane, origin)]));
    }
  }

  void start_refills(Lanes lanes) {
    const Strips& strips = bank_.tables->strips.of_refills;
    places_.draw(strips.stops, bank_[kSpinKey], lanes);
    for (int reel = 0; reel < bank_.tables->reels; ++reel) {
      for (const int lane : lanes) bank_.cursors[lane][reel] = strips.cursors[reel][places_(lane, reel)];
    }
  }

  void land_top_reel(Lanes lanes) {
    Bank& bank = bank_;
    const ReelTables& tables = bank.tables->strips;
    const std::span<const int> cells = tables.top_cells;
    if (tables.shared.top_stop.empty()) {
      for (const int lane : lanes) Seat(bank, lane).draw_top_odds(tables.top_row);
      return;
    }
    places_.draw(tables.shared.top_stop, bank[kSpinKey], lanes);
    const std::uint16_t* const cursors = tables.top.cursors.data();
    const std::uint8_t* const ring = tables.top.ring.data();
    for (const int lane : lanes) bank.top_cursors[lane] = cursors[places_(lane, 0)];
    for (int i = 0; const int cell : cells) {
      for (const int lane : lanes) bank.boards[lane][cell] = ring[bank.top_cursors[lane] + i];
      ++i;
    }
  }

  Bank& bank_;
  OddsDrawer& odds_;
  KeyedPlaces places_;
  Column cells_{};
  std::array<PackedBoard, kSeats> before_;
};
