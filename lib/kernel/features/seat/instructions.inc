// Part of feature_player.cpp: the instructions that are carried out lane by lane.

HWY_INLINE std::int64_t Seat::whole_in(Scaled number, std::int64_t least, std::int64_t most) const {
  const std::int64_t value = bank_.whole(number);
  require(value >= least && value <= most);
  return value;
}

Scaled calculate_in_fractions(const Bank& bank, logic::Op op, Scaled a, Scaled b) try {
  return times(bank.scale, logic::calculate(op, bank.fraction(a), bank.fraction(b), {}));
} catch (const logic::Mistake&) {
  give_up();
}

HWY_INLINE Scaled calculate(const Bank& bank, logic::Op op, Scaled a, Scaled b) {
  if (op == logic::Op::kAdd) return checked_add(a, b);
  if (op == logic::Op::kMultiply) return bank.product(a, b);
  if (a >= 0 && b > 0 && op == logic::Op::kFloorDivide) return bank.scaled(a / b);
  if (a >= 0 && b > 0 && op == logic::Op::kModulo) return a % b;
  return calculate_in_fractions(bank, op, a, b);
}

HWY_INLINE Scaled folded_in(logic::Op op, Scaled so_far, Scaled next) {
  if (op == logic::Op::kSum) return checked_add(so_far, next);
  return op == logic::Op::kMin ? std::min(so_far, next) : std::max(so_far, next);
}

bool is_among(std::int64_t number, const logic::Value& list) {
  return std::ranges::any_of(list.items, [&](const logic::Value& item) {
    return item.items.empty() ? item.number == number : is_among(number, item);
  });
}

/// Values must have been drawn.
HWY_INLINE Scaled Seat::summarize(Bitboard cells, logic::Op op, int grid_index) const {
  if (op != logic::Op::kSum && cells.empty()) return 0;
  const Grid numbers = grid(grid_index);
  const int at_start = (cells - numbers.changed()).count();
  if (op == logic::Op::kSum)
    return checked_add(checked_multiply(numbers.start, at_start),
                       sum_over(cells & numbers.changed(), numbers.numbers.data(), tables_.reels));
  Scaled result = at_start > 0 ? numbers.start : numbers[first_cell(cells)];
  for (const int cell : SetBits(cells & numbers.changed())) result = folded_in(op, result, numbers.numbers[cell]);
  return result;
}

HWY_INLINE void Seat::write_cell(int grid_index, int cell, Scaled number) const {
  if (grid_index == bytecode::kCopies) whole_in(number, 1, limits::kCopies);
  require(number <= bytecode::kLargestInCell &&
          number >= (grid_index == bytecode::kValues ? 0 : -bytecode::kLargestInCell));
  grid(grid_index).set(cell, number);
}

HWY_INLINE logic::Value& Seat::item(Register list_index, Register index) const {
  std::vector<logic::Value>& items = list(list_index)->items;
  return items[whole_in(at(index), 0, std::ssize(items) - 1)];
}

HWY_INLINE bool Seat::next_item(const Instruction& now) const {
  const std::vector<logic::Value>& items = list(now.a)->items;
  if (at(now.b) >= std::ssize(items)) return false;
  const logic::Value& next = items[at(now.b)++];
  now.code == Code::kNextItem ? void(at(now.out) = next.number.numerator()) : void(*list(now.out) = next);
  return true;
}

HWY_INLINE void Seat::track(TrackId id, Scaled number) const {
  if (number >= 0 && number < Bank::kSmallTracked) {
    ++bank_.tracked[id.value()][number];
  } else {
    ++bank_.ledger.tracked[{id, bank_.fraction(number)}];
    require(bank_.ledger.tracked.size() <= limits::kTrackedValues);
  }
}

HWY_INLINE void Seat::pay_by_logic(PrizeId prize, Scaled amount) const {
  const std::int64_t ticks = bank_.product(bank_.kernel.ticks_in_unit, amount);
  require(ticks > 0);
  at(kWin) = checked_add(at(kWin), ticks);
  bank_.hit |= Lanes::only(lane_);
  bank_.prizes.add(prize, ticks);
}

HWY_INLINE void Seat::execute_on_cells(const Instruction& now) const {
  const auto reel = [&]() HWY_ATTR { return Reel(whole_in(at(now.a), 0, tables_.reels - 1)); };
  const auto row = [&](Register index) HWY_ATTR { return Row(whole_in(at(index), 0, tables_.rows - 1)); };
  const Bitboard given = cells_in(now.a);
  Bitboard found;
  switch (now.code) {
    case Code::kReelOf: at(now.out) = bank_.scaled(given.first().reel.value()); return;
    case Code::kRowOf: at(now.out) = bank_.scaled(given.first().row.value()); return;
    case Code::kSymbolAt: at(now.out) = board()[first_cell(given)]; return;
    case Code::kWriteCells:
      for (const int cell : SetBits(given)) write_cell(now.extra, cell, at(now.b));
      if (now.extra == bytecode::kValues) at(kUndrawn) &= ~number_of(given);
      return;
    case Code::kChangeCells:
      for (const int cell : SetBits(given))
        write_cell(now.extra, cell,
                   calculate(bank_, static_cast<logic::Op>(now.out), grid(now.extra)[cell], at(now.b)));
      return;
    case Code::kReel: found = Bitboard::of_reel(reel()); break;
    case Code::kRow: found = cells_of(kLowBits << row(now.a).value()); break;
    case Code::kCell:
      found.add({reel(), row(now.b)});
      require(!(found & window()).empty());
      break;
    default: found = on_board()(Selector(SymbolId(at(now.a))));
  }
  at(now.out) = number_of(found & window());
}

void Seat::execute_on_lists(const Instruction& now) const {
  switch (now.code) {
    case Code::kSpendOnList: {
      const std::int64_t size = list(now.a)->size();
      return require(size <= limits::kListItems && (at(kSteps) += 2 * size) <= at(kStepLimit));
    }
    case Code::kShowingList: at(now.out) = number_of(on_board()(Selector(list(now.a)->symbols()))); return;
    case Code::kInnerList: list(now.out) = &item(now.a, now.b); return;
    case Code::kViewList: list(now.out) = list(now.a); return;
    case Code::kSetItem: item(now.out, now.b).number = at(now.a); return;
    case Code::kLength: at(now.out) = bank_.scaled(std::ssize(list(now.a)->items)); return;
    case Code::kIsAmong: at(now.out) = is_among(at(now.a), *list(now.b)) ? 1 : 0; return;
    case Code::kEntryIndex: {
      const std::vector<logic::Value>& entries = list(now.a)->items;
      at(now.out) =
          bank_.scaled(std::ranges::find(entries, Fraction(at(now.b)), &logic::Value::number) - entries.begin());
      return;
    }
    case Code::kCopyList:
      require(now.extra == 0 || list(now.out)->items.size() == list(now.a)->items.size());
      require(list(now.a)->size() <= bank_.program.longest_copy);
      *list(now.out) = *list(now.a);
      return;
    default: {
      const std::span<const logic::Value> items = list(now.a)->items;
      Scaled result = items.front().number.numerator();
      for (const logic::Value& next : items.subspan(1))
        result = folded_in(static_cast<logic::Op>(now.extra), result, next.number.numerator());
      at(now.out) = result;
    }
  }
}

HWY_INLINE Bitboard Seat::pick(Bitboard cells) const {
  require(!cells.empty());
  return nth_cell(cells, cells.count() == 1 ? 0 : static_cast<int>(ticket(cells.count(), next_draw())));
}

int Seat::draw_weighted(const logic::Value& weights) const {
  // The tickets are those of the plain interpreter, which takes the least scale that makes them whole.
  std::int64_t unit = bank_.scale;
  Scaled total = 0;
  for (const logic::Value& weight : weights.items) {
    require(weight.number.numerator() >= 0);
    if (unit > 1) unit = std::gcd(unit, weight.number.numerator());
    total = checked_add(total, weight.number.numerator());
  }
  require(total > 0);
  Scaled rest = static_cast<std::int64_t>(ticket(total / unit, next_draw())) * unit;
  int index = 0;
  while ((rest -= weights.items[index].number.numerator()) >= 0) ++index;
  return index;
}

void Seat::execute_draw(const Instruction& now) const {
  Scaled& out = at(now.out);
  switch (now.code) {
    case Code::kDrawIndex:
      out = bank_.scaled(draw(bank_.kernel.draws[list(now.a)->number.numerator()], next_draw()));
      return;
    case Code::kDrawWeighted:
      require(list(now.a)->items.size() == list(now.b)->items.size());
      out = bank_.scaled(draw_weighted(*list(now.b)));
      return;
    case Code::kDrawBetween: {
      const std::int64_t least = bank_.whole(at(now.a));
      const Fraction count = Fraction(bank_.whole(at(now.b))) - least + 1;
      require(count > 0);
      out = bank_.scaled(least + (count == 1 ? 0 : static_cast<std::int64_t>(ticket(count.numerator(), next_draw()))));
      return;
    }
    case Code::kChance: {
      const Fraction p = bank_.fraction(at(now.a));
      require(p.numerator() >= 0 && p.numerator() <= p.denominator());
      out = std::cmp_greater_equal(ticket(p.denominator(), next_draw()), p.denominator() - p.numerator()) ? bank_.scale
                                                                                                          : 0;
      return;
    }
    case Code::kPick: out = number_of(pick(cells_in(now.a))); return;
    case Code::kSample: {
      const Bitboard cells = cells_in(now.a);
      const std::int64_t wanted = whole_in(at(now.b), 0, INT64_MAX);
      Bitboard taken = wanted >= cells.count() ? cells : Bitboard();
      while (taken != cells && taken.count() < wanted) taken |= pick(cells - taken);
      out = number_of(taken);
      return;
    }
    case Code::kChoose: {
      const DrawName draw_name = next_draw();
      const std::optional<int> fixed = game().strategy().fixed_option(ChoiceId(now.extra));
      require(fixed || game().strategy().aim() == Strategy::Aim::kRandom);
      const std::size_t options = game().declarations().choices[ChoiceId(now.extra)].options.size();
      out = bank_.scaled(fixed ? *fixed : static_cast<int>(ticket(options, draw_name)));
      return;
    }
    default: next_draw(); out = bank_.scaled(advised_option(bank_.program.advised[now.extra]));
  }
}

void Seat::execute_action(const Instruction& now) const {
  const logic::Declarations& declarations = game().declarations();
  Feature& award = notes().award;
  switch (now.code) {
    case Code::kWouldPay: at(now.out) = times(bank_.scale, would_pay() / game().settings().coins); return;
    case Code::kNudge: return nudge(static_cast<int>(whole_in(at(now.a), 0, tables_.reels - 1)), at(now.b));
    case Code::kBeginAward: award = feature_for({ModeId(now.extra), static_cast<int>(at(now.a))}); return;
    case Code::kHandCells: award.state.held = cells_as_held(cells_in(now.a) & window()); return;
    case Code::kHandVariable: {
      const logic::Variable& variable = declarations.variables[VariableId(now.extra)];
      if (award.state.variables.empty()) award.state.variables = declarations.starts(logic::Lifetime::kFeature);
      const logic::Value& handed = award.state.variables[variable.slot] = stored(variable.type, now.a);
      return require(variable.type == logic::Kind::kGrid || handed.items.size() == variable.start.items.size());
    }
    default:
      if (at(now.a) == 0) return;
      bank_.hit |= Lanes::only(lane_);
      if (now.extra == 0) return add_award(std::move(award));
      require((at(kSpinsLeft) += at(now.a)) <= limits::kSpinsLeft);
  }
}
