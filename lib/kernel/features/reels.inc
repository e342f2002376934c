// Part of feature_player.cpp: landing and tumbling the boards of any lanes.

class BankReels {
 public:
  explicit BankReels(Bank& bank) : bank_(bank), odds_(bank), keyed_(bank, odds_) {}

  /// Gives each lane's next spin its chance, and all that is drawn before its reels land.
  HWY_INLINE void draw(SomeLanes auto lanes) { bank_.block_key ? keyed_.draw(lanes.as_lanes()) : take_numbers(lanes); }

  /// Step 3.
  HWY_INLINE void land(SomeLanes auto lanes) {
    Bank& bank = bank_;
    const ModeTables& tables = *bank.tables;
    const Column& held = bank[kHeld];
    const Column& windows = bank[kWindow];
    bank.block_key ? keyed_.land(lanes.as_lanes()) : take_landings(lanes);
    if (tables.mode.reset_spins) copy(lanes, bank[kHeldBefore], held);
    const auto keep_held = [&](Column& cells) HWY_ATTR {
      lanes.set(cells, [&](int lane) HWY_ATTR { return cells[lane] & held[lane]; });
    };
    if (tables.keeps_values) keep_held(bank[kValued]);
    if (tables.holds_cells || tables.effects.has(Effect::kCopies)) keep_held(bank[kCopied]);
    if (tables.has_values) lanes.set(bank[kUndrawn], [&](int lane) HWY_ATTR { return windows[lane] & ~held[lane]; });
    if (!tables.deals_on_landing) return;
    for (const int lane : lanes) Seat(bank, lane).deal_landed();
  }

  /// The cells of `kLeaving` leave, and new ones come in.
  [[gnu::noinline]] void fall(SomeLanes auto lanes) {
    Bank& bank = bank_;
    const ModeTables& tables = *bank.tables;
    const Column& leaving = bank[kLeaving];
    const auto holding = tables.holds_cells ? nonzero(lanes, bank[kHeld]) : lanes - lanes;
    const Bitboard top_cells = tables.strips.top_row;
    const auto gone_in = [&](int lane) HWY_ATTR { return cells_of(leaving[lane]) - top_cells; };
    for_each_set(
        bank, lanes, [&](std::int64_t set, auto own) HWY_ATTR __attribute__((always_inline)) {
          plan_falls(tables.strips.supply(set), own);
        });
    for (const int lane : lanes - holding) fresh_[lane] = number_of(move_cells(moves_[lane], bank.boards[lane]));
    for (const int lane : with_numbers(lanes - holding)) Seat(bank, lane).drop_numbers(gone_in(lane));
    for (const int lane : holding) fresh_[lane] = number_of(Seat(bank, lane).fall_past_held(gone_in(lane)));
    if (tables.effects.has(Effect::kOddsTumbles)) odds_.draw(lanes, fresh_);
    if (const std::int64_t top_row = number_of(tables.strips.top_row); top_row != 0) {
      for (const int lane : lanes.where([&](int i) HWY_ATTR { return leaving[i] & top_row; }))
        fresh_[lane] |= number_of(Seat(bank, lane).slide_top_reel(cells_of(leaving[lane])));
    }
    deal_fresh(lanes);
  }

 private:
  /// The numbers do not reach past a multiple of `Landings::kSpins`.
  HWY_INLINE void take_numbers(SomeLanes auto lanes) {
    Stream& stream = *bank_.stream;
    Column& slots = bank_[kSlot];
    Column& keys = bank_[kSpinKey];
    const SpinNumber first = *stream.next_spin / Landings::kSpins * Landings::kSpins;
    std::int64_t slot = *stream.next_spin - first;
    if (slot == 0) {
      bank_.batch.check_stop();
      stream.landings->draw(*stream.chance, first);
    }
    for (const int lane : lanes) slots[lane] = slot++;
    *stream.next_spin = first + slot;
    lanes.set(keys, [&, later = stream.later_draws](int lane)
                        HWY_ATTR { return later.spin_key(wrapping_add(first, slots[lane])); });
    take_options(lanes);
  }

  HWY_INLINE void take_options(SomeLanes auto lanes) {
    Bank& bank = bank_;
    const ModeTables& tables = *bank.tables;
    const Landings& landings = *bank.stream->landings;
    const Column& slots = bank[kSlot];
    if (tables.strips.sets.size() > 1) {
      for (const int lane : lanes) bank[kReelSet][lane] = landings.reel_sets[slots[lane]];
    }
    if (tables.factors.drawn.size() > 1) {
      for (const int lane : lanes) bank[kDrawnFactor][lane] = tables.factors.drawn[landings.multipliers[slots[lane]]];
    }
    for (std::size_t i = 0; i < landings.replacements.size(); ++i) {
      const std::vector<SymbolId>& symbols = tables.mode.replacements[i].with.values;
      for (const int lane : lanes)
        bank.notes[lane].replacements[i] = symbols[landings.replacements[i][slots[lane]]].value();
    }
  }

  HWY_INLINE void take_landings(SomeLanes auto lanes) {
    Bank& bank = bank_;
    const ModeTables& tables = *bank.tables;
    Landings& landings = *bank.stream->landings;
    const Column& slots = bank[kSlot];
    const Column& held = bank[kHeld];
    Column& windows = bank[kWindow];
    for_each_set(
        bank, lanes, [&](std::int64_t set, auto own) HWY_ATTR __attribute__((always_inline)) {
          const Landings::OfSet& landed = landings.of_set(set);
          if (tables.holds_cells) {
            for (const int lane : own)
              blend(cells_of(held[lane]), bank.boards[lane], landed.boards[slots[lane]], bank.boards[lane]);
          } else {
            for (const int lane : own) copy_board(landed.boards[slots[lane]], bank.boards[lane]);
          }
          for (const int lane : tables.strips.has_one_window ? own - own : own)
            windows[lane] = std::bit_cast<std::int64_t>(landed.windows[slots[lane]]) | held[lane];
          for (const int lane : tables.strips.move_on ? own : own - own) {
            bank.cursors[lane] = landed.cursors[slots[lane]];
            bank.top_cursors[lane] = landings.top_stops[slots[lane]];
          }
        });
  }

  [[gnu::noinline]] void plan_falls(const Strips& supply, SomeLanes auto lanes) {
    Bank& bank = bank_;
    const Column& leaving = bank[kLeaving];
    const Bitboard top_cells = bank.tables->strips.top_row;
    for (const int lane : lanes) raise(bank.cursors[lane], cells_of(leaving[lane]) - top_cells, supply.lengths);
    const auto plan = [&](int reels, Bitboard top_row) HWY_ATTR __attribute__((always_inline)) {
      for (const int lane : lanes)
        plan_fall(cells_of(leaving[lane]) - top_row, supply, bank.cursors[lane], reels, top_row, moves_[lane]);
    };
    if (!top_cells.empty()) return plan(bank.tables->reels, top_cells);
    with_reels(
        bank.tables->reels, [&](int reels) HWY_ATTR __attribute__((always_inline)) { plan(reels, {}); });
  }

  template <SomeLanes Some>
  HWY_INLINE Some with_numbers(Some lanes) {
    if (!bank_.tables->keeps_values && !bank_.tables->effects.has(Effect::kCopies)) return lanes - lanes;
    return lanes.where([&valued = bank_[kValued], &copied = bank_[kCopied]](int lane)
                           HWY_ATTR { return valued[lane] | copied[lane]; });
  }

  HWY_INLINE void deal_fresh(SomeLanes auto lanes) {
    const ModeTables& tables = *bank_.tables;
    if (tables.has_values) copy(lanes, bank_[kUndrawn], fresh_);
    for (const int lane : tables.deals_on_landing ? lanes : with_numbers(lanes)) {
      const Seat seat(bank_, lane);
      seat.deal(cells_of(fresh_[lane]), 0);
      if (tables.deals_on_landing) seat.replace(cells_of(fresh_[lane]));
    }
  }

  Bank& bank_;
  OddsDrawer odds_;
  KeyedLanding keyed_;
  std::array<PackedBoard, kSeats> moves_;
  Column fresh_{};
};
