// Part of feature_player.cpp: the wins of one board, but for finding those on lines.

HWY_INLINE const PrizeTerms* Seat::terms_for(const RuleTable& rule, int count) const {
  if (count <= kPackedCells) [[likely]]
    return rule.by_count[count];
  const Prize* prize = game().prize_won(tables_.id, rule.id, count);
  return prize != nullptr ? &bank_.kernel.terms[prize->id.value()] : nullptr;
}

HWY_INLINE int Seat::source_of(int shown_cell) const {
  return !tables_.expansions.empty() && has_cell(notes().expanded, shown_cell) ? notes().sources[shown_cell]
                                                                               : shown_cell;
}

HWY_INLINE int Seat::with_copies(Bitboard shown_cells) const {
  if (at(kCopied) == 0) return shown_cells.count();
  int count = 0;
  for (const int cell : SetBits(shown_cells)) count += static_cast<int>(bank_.whole(copies()[source_of(cell)]));
  return count;
}

HWY_INLINE Bitboard Seat::multiplying(Bitboard substituting) const {
  return tables_.has_multiplying_wilds ? Finder(shown(), substituting)(tables_.multiplying) : Bitboard();
}

HWY_INLINE Fraction Seat::multiplier_of_wild(int shown_cell) const {
  const int cell = source_of(shown_cell);
  const Wild& wild = *tables_.wilds[board()[cell]];
  if (!wild.multiplies_by_value) return wild.multiplier;
  Seat(*this).draw_values(one_cell(cell));
  return bank_.fraction(values()[cell]);
}

HWY_INLINE Fraction Seat::wild_multiplier(Bitboard substituting) const {
  Group group;
  for (const int cell : SetBits(multiplying(substituting)))
    group.add(mode(), {Match::Kind::kSubstituting, multiplier_of_wild(cell)});
  return group.wild_multiplier;
}

Seat::Counted Seat::count_scattered(Bitboard cells, const Counting& counting) const {
  Counter counter;
  for (const Reel reel : Indices<Reel>(tables_.reels)) {
    const Bitboard column = Bitboard::of_reel(reel);
    int further_copies = 0;
    for (const int cell : SetBits(cells & column & copies().changed()))
      further_copies += static_cast<int>(bank_.whole(copies()[cell])) - 1;
    if (!counter.add(counting, reel, (cells & column).count(), (window() & column).count(), further_copies))
      cells -= column;
  }
  return {counter.count, cells};
}

Multipliers Seat::read_boosts(bool after_tumbles) const {
  Multipliers product;
  const Finder finder = on_board();
  for (std::size_t i = 0; i < tables_.boosted.size(); ++i) {
    const Boost& boost = mode().boosts[i];
    if (boost.after_tumbles != after_tumbles) continue;
    const Bitboard cells = finder(tables_.boosted[i]);
    const bool counts_all = boost.counting == Counting() && at(kCopied) == 0;
    const Counted found = counts_all ? Counted{cells.count(), cells} : count_scattered(cells, boost.counting);
    if (boost.sums_values) draw_values(found.cells);
    product.boost(boost, found.count,
                  boost.sums_values ? bank_.fraction(summarize(found.cells, logic::Op::kSum, bytecode::kValues)) : 0);
  }
  return product;
}

/// By the mode's keys.
Fraction Seat::multiplier_on(const PrizeTerms& terms) const {
  const std::int64_t parts = tables_.factors.board_parts;
  Fraction own = parts == 1 ? at(kBoardFactor) : Fraction(at(kBoardFactor), parts);
  if (tables_.has_early_boosts) own *= terms.is_scatter ? notes().boosts.scatter : notes().boosts.plain;
  return mode().tumble && !terms.is_late ? own * mode().tumble->multiplier_of(tumbles()) : own;
}

HWY_INLINE void Seat::settle(const OpenWin& win) const {
  const PrizeTerms& terms = *win.terms;
  at(kWin) = checked_add(at(kWin), win.ticks);
  if (win.is_payout) [[unlikely]]
    at(kPayouts) += static_cast<int>(win.ticks > 0 || terms.payout->even_unpaid);
  if (terms.simple_ticks < 0 && tables_.has_late_boosts && !terms.is_fixed) [[unlikely]] {
    notes().unboosted.emplace_back() = win;
    bank_.unboosted |= Lanes::only(lane_);
  } else {
    bank_.prizes.add(terms.id, win.ticks);
  }
}

HWY_INLINE void Seat::add_win(const OpenWin& win) const {
  at(kWon) |= number_of(win.cells);
  at(kHasWon) = 1;
  bank_.hit |= Lanes::only(lane_);
  if (!tables_.judges_wins || win.terms->is_fixed) return settle(win);
  notes().unjudged.emplace_back() = win;
  bank_.unjudged |= Lanes::only(lane_);
}

HWY_INLINE void Seat::pay(const PrizeTerms& terms, Fraction factor, Bitboard cells, int count, int place) const {
  if (terms.simple_ticks < 0 || !factor.is_whole() || bank_.trial) [[unlikely]]
    return Seat(*this).pay_in_full(terms, factor, cells, count, place);
  add_win({&terms, checked_multiply(checked_multiply(terms.simple_ticks, factor.numerator()), at(kFactor)), cells,
           count, false});
}

[[gnu::noinline]] void Seat::pay_in_full(const PrizeTerms& terms, Fraction factor, Bitboard cells, int count,
                                         int place) const {
  const Scaled by_logic = terms.is_fixed ? bank_.scale : at(kMultiplier);
  if (!terms.is_fixed) factor *= multiplier_on(terms);
  if (bank_.trial) {
    *bank_.trial += terms.prize->mean_pay * factor * bank_.fraction(by_logic);
    return;
  }
  std::int64_t ticks = terms.ticks;
  std::size_t option = 0;
  if (terms.is_drawn) {
    option = draw(terms.pays, {DrawName::Kind::kPay, tumbles(), terms.prize->rule.value(), place});
    ticks = times(game().ticks_per_credit(), terms.prize->pay.values[option]);
  }
  add_win({&terms, bank_.product(times(ticks, factor), by_logic), cells, count,
           terms.payout != nullptr && terms.prize->pay.values[option] == terms.payout->pay});
  if (terms.awards) draw_award(terms, place);
}

void Seat::draw_award(const PrizeTerms& terms, int place) const {
  const Award& award = *terms.prize->award;
  const DrawName draw_name{DrawName::Kind::kAward, tumbles(), terms.prize->rule.value(), place};
  notes().rule_awards.push_back(
      {terms.order, place, award.values[award.weights.owner_of(ticket(award.weights.total(), draw_name))]});
  bank_.rule_awards |= Lanes::only(lane_);
}

void Seat::boost_wins() const {
  const Multipliers boosts = read_boosts(true);
  for (const OpenWin& win : notes().unboosted) {
    const std::int64_t boosted = times(win.ticks, win.terms->is_scatter ? boosts.scatter : boosts.plain);
    at(kWin) = checked_add(at(kWin), boosted - win.ticks);
    bank_.prizes.add(win.terms->id, boosted);
  }
  notes().unboosted.clear();
  bank_.unboosted = bank_.unboosted - Lanes::only(lane_);
}

/// The sum of the wild multipliers of the ways that are paid.
Fraction Seat::weigh_ways(const RuleTable& rule, Bitboard run, Bitboard natural) const {
  const bool combines_by_product = mode().wild_combination == WildCombination::kProduct;
  const Bitboard with_multiplier = multiplying(run - natural);
  Fraction all = 1;
  Fraction all_wild = 1;
  Ways ways;
  for (const int mark : SetBits(reel_marks(run))) {
    const Bitboard column = run & Bitboard::of_reel(position_of(mark).reel);
    if (!combines_by_product) {
      std::vector<Cell> cells;
      for (const int cell : SetBits(column)) cells.push_back(cells_as_held(one_cell(source_of(cell))).front().cell);
      ways.extend(mode(), rule.rule->selector, cells);
      continue;
    }
    Fraction wilds = with_copies(column - natural - with_multiplier);
    for (const int cell : SetBits(column & with_multiplier))
      wilds += multiplier_of_wild(cell) * with_copies(one_cell(cell));
    all *= wilds + with_copies(column & natural);
    all_wild *= wilds;
  }
  if (!combines_by_product) return ways.weight(mode());
  return mode().wilds_alone ? all : all - all_wild;
}

/// The product of the numbers of cells on the reels that have any.
HWY_INLINE std::int64_t ways_through(Bitboard cells) {
  const std::uint64_t counts = cells_by_reel(cells) | (~reel_marks(cells) >> 7 & kLowBits);
  const auto on = [counts](int reel) { return static_cast<std::int64_t>(counts >> 8 * reel & 0xFF); };
  return on(0) * on(1) * (on(2) * on(3)) * (on(4) * on(5) * (on(6) * on(7)));
}

HWY_INLINE void Seat::find_ways(const RuleTable& rule, Bitboard matches) const {
  const Bitboard reels = run_of_reels(matches, tables_.reels, rule.from_right);
  const int length = reels.count() / kPackedSide;
  const PrizeTerms* terms = rule.by_count[length];
  const Bitboard run = matches & reels;
  const Bitboard natural = Finder(shown(), run)(rule.natural);
  const bool wilds_alone = mode().wilds_alone;
  if (terms == nullptr || (rule.is_second && length == tables_.reels) || (natural.empty() && !wilds_alone)) return;
  const Bitboard wilds = run - natural;
  Fraction weight;
  if (multiplying(wilds).empty() && at(kCopied) == 0) {
    const bool has_unpaid_ways = reel_marks(wilds) == reel_marks(run) && !wilds_alone;
    weight = ways_through(run) - (has_unpaid_ways ? ways_through(wilds) : 0);
  } else {
    weight = Seat(*this).weigh_ways(rule, run, natural);
  }
  // A wild is on no paid way where only its own reel has a natural cell.
  const bool has_idle_wilds = !wilds_alone && std::has_single_bit(reel_marks(natural));
  pay(*terms, weight, has_idle_wilds ? run - (wilds & whole_reels(natural)) : run, terms->prize->count,
      rule.from_right);
}

HWY_INLINE void Seat::pay_cluster(const RuleTable& rule, Bitboard cluster) const {
  const int size = with_copies(cluster);
  const PrizeTerms* terms = terms_for(rule, size);
  if (terms == nullptr) return;
  const Bitboard wilds = cluster - Finder(shown(), cluster)(rule.natural);
  if (wilds != cluster || mode().wilds_alone) pay(*terms, wild_multiplier(wilds), cluster, size, cluster.first().key());
}

HWY_INLINE void Seat::find_scatter(const RuleTable& rule, Bitboard cells) const {
  const Counting& counting = rule.rule->counting;
  const Counted found = rule.is_plain ? Counted{cells.count(), cells} : Seat(*this).count_scattered(cells, counting);
  const PrizeTerms* terms = terms_for(rule, found.count);
  if (terms == nullptr) return;
  Fraction collected = 1;
  if (rule.rule->collect) {
    Seat(*this).draw_values(found.cells);
    collected = bank_.fraction(
        summarize(found.cells, counting.takes_largest ? logic::Op::kMax : logic::Op::kSum, bytecode::kValues));
    if (!wins_after_collecting(*terms->prize, collected)) return;
    collected = terms->prize->collected(collected);
  }
  pay(*terms, collected, found.cells, found.count, 0);
}
