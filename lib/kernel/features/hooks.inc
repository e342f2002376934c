// Part of feature_player.cpp: the machine that runs bytecode. Each instruction acts on all the lanes that have reached
// it.

/// Sets `found` to the cells of each lane's board that show the symbols.
HWY_INLINE void find_cells(Bank& bank, SomeLanes auto lanes, const Selector& symbols, Column& found) {
  const Column& windows = bank[kWindow];
  const Selector own = symbols;
  for (const int lane : lanes) found[lane] = number_of(Finder(bank.boards[lane], cells_of(windows[lane]))(own));
}

[[gnu::noinline]] void draw_undrawn(Bank& bank, SomeLanes auto lanes, const Column& cells) {
  Column& undrawn = bank[kUndrawn];
  Column& valued = bank[kValued];
  Column& wanted = bank[kScratch];
  CellNumbers* const values = &bank.grids[bytecode::kValues * kSeats];
  find_cells(bank, lanes, bank.tables->valued, wanted);
  lanes.set(wanted, [&](int lane) HWY_ATTR { return wanted[lane] & cells[lane] & undrawn[lane]; });
  lanes.set(undrawn, [&](int lane) HWY_ATTR { return undrawn[lane] & ~cells[lane]; });
  lanes.set(valued, [&](int lane) HWY_ATTR { return valued[lane] | wanted[lane]; });
  for_each_bit(lanes, wanted,
               [&](int lane, int cell) HWY_ATTR { values[lane][cell] = Seat(bank, lane).drawn_value(cell); });
}

/// Draws the values of those cells that have not been asked for yet.
HWY_INLINE void draw_values(Bank& bank, SomeLanes auto lanes, const Column& cells) {
  if (!bank.tables->has_values) return;
  lanes = lanes.where([&, &undrawn = bank[kUndrawn]](int lane) HWY_ATTR { return cells[lane] & undrawn[lane]; });
  if (!lanes.empty()) draw_undrawn(bank, lanes, cells);
}

class Hooks {
 public:
  explicit Hooks(Bank& bank) : bank_(bank), waiting_(bank.program.code.size()) {
    for (const VariableId id : bank.program.lasting(logic::Lifetime::kSession))
      if (bank.kernel.game.declarations().variables[id].type.kind() < logic::Kind::kGrid)
        carried_.push_back(&bank[bank.program.variables[id]]);
  }

  template <SomeLanes Some>
  HWY_INLINE void run(Hook hook, Some lanes) {
    const bytecode::Entry& entry = bank_.hooks[static_cast<int>(hook)];
    if (entry.start < 0 || lanes.empty()) return;
    if (bank_.tables->resets.counts_steps) grow(lanes, bank_[kSteps], entry.steps);
    if constexpr (std::same_as<Some, Lanes>) {
      if (entry.in_turn_from >= 0) return run_in_turn(entry, lanes);
    }
    execute(entry.start, lanes);
  }

 private:
  /// The lanes are consecutive rounds of one player, whose variables are kept in the first.
  [[gnu::noinline]] void run_in_turn(const bytecode::Entry& entry, Lanes lanes) {
    const auto hand_over = [carried = std::span<Column* const>(carried_)](int from, int to) HWY_ATTR {
      for (Column* const column : carried) (*column)[to] = (*column)[from];
    };
    execute(entry.start, lanes, entry.in_turn_from);
    int holder = 0;
    for (const int lane : lanes) {
      hand_over(std::exchange(holder, lane), lane);
      step_through(entry.in_turn_from, lane);
    }
    hand_over(holder, 0);
  }

  /// Lanes that jump ahead wait for the others there, so all meet again after each branch and loop.
  [[gnu::noinline]] void execute(int next, Lanes lanes, int end = -1) {
    for (const Instruction* const code = bank_.program.code.data(); code[next].code != Code::kEnd && next != end;) {
      const Instruction& now = code[next++];
      if (const Lanes jumping = carry_out(now, lanes); now.extra >= next && !jumping.empty()) {
        waiting_[now.extra] |= jumping;
        lanes = lanes - jumping;
      } else if (!jumping.empty()) {
        waiting_[std::exchange(next, now.extra)] |= lanes - jumping;
        lanes = jumping;
      }
      while ((lanes |= std::exchange(waiting_[next], {})).empty()) ++next;
    }
  }

  [[gnu::noinline]] void execute(int start, OneLane lane) { step_through(start, *lane); }

  HWY_INLINE void step_through(int start, int lane) {
    const Instruction* const code = bank_.program.code.data();
    for (const Instruction* at = code + start; at->code != Code::kEnd;) {
      const Instruction& now = *at++;
      if (!carry_out(now, OneLane(lane)).empty()) at = code + now.extra;
    }
  }

  /// Returns the lanes that jump. These are the instructions that work on whole columns.
  template <SomeLanes Some>
  HWY_INLINE Some carry_out(const Instruction& now, Some lanes) {
    Column* const registers = bank_.registers.data();
    // A list's number may be past the last of these, so they are only looked up where they are meant.
    const auto a = [=, index = now.a](int lane) HWY_ATTR { return registers[index][lane]; };
    const auto b = [=, index = now.b](int lane) HWY_ATTR { return registers[index][lane]; };
    const auto set = [&](const auto& number_in) HWY_ATTR { lanes.set(registers[now.out], number_in); };
    const auto differing = [&]() HWY_ATTR { return lanes.where([=](int i) HWY_ATTR { return a(i) ^ b(i); }); };
    const auto less = [&]()
                          HWY_ATTR { return lanes.where([=](int i) HWY_ATTR { return a(i) < b(i) ? kAllBits : 0; }); };
    switch (now.code) {
      case Code::kJump: return lanes;
      case Code::kJumpIfZero: return lanes - lanes.where(a);
      case Code::kJumpUnlessZero: return lanes.where(a);
      case Code::kJumpIfEqual: return lanes - differing();
      case Code::kJumpUnlessEqual: return differing();
      case Code::kJumpIfLess: return less();
      case Code::kJumpUnlessLess: return lanes - less();
      case Code::kNextCell:
        lanes = lanes.where(a);
        set([=](int i) HWY_ATTR { return number_of(cells_of(a(i)).only_first()); });
        lanes.set(registers[now.a], [=](int i) HWY_ATTR { return a(i) & wrapping_add(a(i), -1); });
        return lanes;
      case Code::kNextItem:
      case Code::kNextList: return lanes.passing([&](int i) HWY_ATTR { return Seat(bank_, i).next_item(now); });
      case Code::kMove: set(a); break;
      case Code::kAdd: add(lanes, registers[now.out], registers[now.a], registers[now.b]); break;
      case Code::kSubtract: subtract(lanes, registers[now.out], registers[now.a], registers[now.b]); break;
      case Code::kTimes: multiply(lanes, registers[now.out], registers[now.a], registers[now.b]); break;
      case Code::kMin: set([=](int i) HWY_ATTR { return std::min(a(i), b(i)); }); break;
      case Code::kMax: set([=](int i) HWY_ATTR { return std::max(a(i), b(i)); }); break;
      case Code::kUnion: set([=](int i) HWY_ATTR { return a(i) | b(i); }); break;
      case Code::kIntersection: set([=](int i) HWY_ATTR { return a(i) & b(i); }); break;
      case Code::kDifference: set([=](int i) HWY_ATTR { return a(i) & ~b(i); }); break;
      case Code::kCount: set([=, scale = bank_.scale](int i) HWY_ATTR { return scale * cell_count(a(i)); }); break;
      case Code::kShowing: find_cells(bank_, lanes, bank_.program.selectors[now.extra], registers[now.out]); break;
      case Code::kAtMost:
        forbid(lanes, [=, most = now.extra](int i) HWY_ATTR { return a(i) >> 63 | is_above(a(i), most); });
        set(a);
        break;
      case Code::kNotNegative:
        forbid(lanes, [=](int i) HWY_ATTR { return a(i) >> 63; });
        set(a);
        break;
      default: carry_out_on_board(now, lanes);
    }
    return {};
  }

  template <SomeLanes Some>
  [[gnu::noinline]] void carry_out_on_board(const Instruction& now, Some lanes) {
    Bank& bank = bank_;
    const Column& window = bank[kWindow];
    const auto map_cells = [&](const auto& found_from) HWY_ATTR {
      const Column& given = bank[now.a];
      lanes.set(bank[now.out], [&](int i) HWY_ATTR { return number_of(found_from(cells_of(given[i]))) & window[i]; });
    };
    switch (now.code) {
      case Code::kSpend: return spend(lanes, now.extra);
      case Code::kWholeReels: return map_cells([](Bitboard cells) HWY_ATTR { return whole_reels(cells); });
      case Code::kNeighbours: return map_cells([](Bitboard cells) HWY_ATTR { return cells.neighbours() - cells; });
      case Code::kRequireShown:
        map_cells([](Bitboard cells) HWY_ATTR { return cells; });
        return require((lanes - nonzero(lanes, bank[now.out])).empty());
      case Code::kShift: return shift(now, lanes);
      case Code::kCalculate: return calculate_in(now, lanes);
      case Code::kTrack:
        for (const int i : lanes) Seat(bank, i).track(TrackId(now.extra), bank[now.a][i]);
        return;
      case Code::kReadCell:
      case Code::kSummarize: return read_grid(now, lanes);
      case Code::kWriteSymbol:
        for (const int i : nonzero(lanes, bank[now.a]))
          Seat(bank, i).write_symbol(cells_of(bank[now.a][i]), static_cast<int>(bank[now.b][i]));
        return;
      case Code::kPay:
        for (const int i : nonzero(lanes, bank[now.a])) Seat(bank, i).pay_by_logic(PrizeId(now.extra), bank[now.a][i]);
        return;
      case Code::kItem:
        for (const int i : lanes) bank[now.out][i] = Seat(bank, i).item(now.a, now.b).number.numerator();
        return;
      default: carry_out_by_lane(now, lanes);
    }
  }

  /// Once for each pair of distances, which are mostly the same in all lanes.
  void shift(const Instruction& now, SomeLanes auto lanes) {
    const Column& cells = bank_[now.a];
    const Column& rights = bank_[now.b];
    const Column& downs = bank_[now.extra];
    const Column& window = bank_[kWindow];
    while (!lanes.empty()) {
      const Scaled right = rights[*lanes.begin()];
      const Scaled down = downs[*lanes.begin()];
      const auto others = lanes.where([&](int i) HWY_ATTR { return (rights[i] ^ right) | (downs[i] ^ down); });
      const Shift by(bank_.whole(right), bank_.whole(down));
      (lanes - others).set(bank_[now.out], [&](int i) HWY_ATTR {
        return number_of(by(cells_of(cells[i]))) & window[i];
      });
      lanes = others;
    }
  }

  void calculate_in(const Instruction& now, SomeLanes auto lanes) {
    const auto op = static_cast<logic::Op>(now.extra);
    const Column& a = bank_[now.a];
    const Column& b = bank_[now.b];
    Column& out = bank_[now.out];
    if (op == logic::Op::kFloorDivide && bank_.scale == 1) lanes = floor_divide(lanes, out, a, b);
    for (const int i : lanes) out[i] = calculate(bank_, op, a[i], b[i]);
  }

  HWY_INLINE void spend(SomeLanes auto lanes, std::int64_t steps) {
    Column& spent = bank_[kSteps];
    const Column& limit = bank_[kStepLimit];
    grow(lanes, spent, steps);
    forbid(lanes, [&](int i) HWY_ATTR { return is_above(spent[i], limit[i]); });
  }

  /// A value follows from its cell, so one that has not been drawn need not be kept.
  [[gnu::noinline]] void sum_values(SomeLanes auto lanes, const Column& cells, Column& sums) {
    Bank& bank = bank_;
    const Column& valued = bank[kValued];
    const Column& undrawn = bank[kUndrawn];
    Column& wanted = bank[kScratch];
    const auto drawing = lanes.where([&](int i) HWY_ATTR { return cells[i] & undrawn[i]; });
    find_cells(bank, drawing, bank.tables->valued, wanted);
    drawing.set(wanted, [&](int i) HWY_ATTR { return wanted[i] & cells[i] & undrawn[i]; });
    const auto reading = lanes.where([&](int i) HWY_ATTR { return cells[i] & valued[i]; });
    const CellNumbers* const values = &bank.grids[bytecode::kValues * kSeats];
    for (const int i : reading)
      sums[i] = sum_over(cells_of(cells[i] & valued[i]), values[i].data(), bank.tables->reels);
    fill(lanes - reading, sums, 0);
    for_each_bit(drawing, wanted, [&](int i, int cell) HWY_ATTR { sums[i] += Seat(bank, i).drawn_value(cell); });
  }

  [[gnu::noinline]] void read_grid(const Instruction& now, SomeLanes auto lanes) {
    Bank& bank = bank_;
    const Column& cells = bank[now.a];
    Column& out = bank[now.out];
    const bool is_sum = now.code == Code::kSummarize && static_cast<logic::Op>(now.b) == logic::Op::kSum;
    if (now.extra == bytecode::kValues && is_sum) return sum_values(lanes, cells, out);
    if (now.extra == bytecode::kValues) draw_values(bank, lanes, cells);
    if (now.code == Code::kReadCell) {
      for (const int i : lanes) out[i] = Seat(bank, i).grid(now.extra)[first_cell(cells_of(cells[i]))];
    } else {
      const auto some = nonzero(lanes, cells);
      fill(lanes - some, out, 0);
      for (const int i : some)
        out[i] = Seat(bank, i).summarize(cells_of(cells[i]), static_cast<logic::Op>(now.b), now.extra);
    }
  }

  [[gnu::noinline]] void carry_out_by_lane(const Instruction& now, SomeLanes auto lanes) {
    Bank& bank = bank_;
    const auto set = [&](const auto& number_from) HWY_ATTR {
      for (const int i : lanes) bank[now.out][i] = number_from(bank[now.a][i]);
    };
    if (now.code == Code::kUnscale) return set([&](Scaled number) HWY_ATTR { return bank.whole(number); });
    if (now.code == Code::kAmount)
      return set([&](std::int64_t ticks)
                     HWY_ATTR { return exactly(Int128{ticks} * bank.scale, bank.kernel.ticks_in_unit); });
    if (now.code == Code::kChangeCells && now.extra == bytecode::kValues) draw_values(bank, lanes, bank[now.a]);
    if (now.code < bytecode::kFirstOnLists) {
      for (const int i : lanes) Seat(bank, i).execute_on_cells(now);
    } else if (now.code < bytecode::kFirstDraw) {
      for (const int i : lanes) Seat(bank, i).execute_on_lists(now);
    } else if (now.code < bytecode::kFirstAction) {
      for (const int i : lanes) Seat(bank, i).execute_draw(now);
    } else {
      for (const int i : lanes) Seat(bank, i).execute_action(now);
    }
  }

  Bank& bank_;
  std::vector<Column*> carried_;  // the variables of the session
  std::vector<Lanes> waiting_;    // at each instruction
};
