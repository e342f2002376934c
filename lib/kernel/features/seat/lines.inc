// Part of feature_player.cpp: the lines of one board. Masks tell the few that may win, and nearly all of those have one
// candidate.

HWY_INLINE Seat::Candidate Seat::candidate(const RuleTable& rule, Bitboard cells, Bitboard natural) const {
  const bool is_pattern = !rule.pattern.empty();
  const int count = is_pattern ? cells.count() : with_copies(cells);
  const PrizeTerms* terms = terms_for(rule, is_pattern ? 0 : count);
  const bool may_win = !(cells & natural).empty() || (cells.empty() ? is_pattern : mode().wilds_alone);
  if (terms == nullptr || !may_win) return {};
  return {terms, cells, count, wild_multiplier(cells - natural)};
}

void Seat::offer(const RuleTable& rule, const Candidate& next, Candidate& best) const {
  if (next.terms == nullptr) return;
  if (best.terms != nullptr) {
    const auto reels_of = [](Bitboard cells) { return 1U << first_cell(cells) / kPackedSide; };
    const LineCandidate held_by{best.terms->prize, best.wild_multiplier, reels_of(best.cells)};
    LineCandidate winner = held_by;
    const Fraction multiplier = multiplier_on(*next.terms) * bank_.fraction(at(kMultiplier));
    LineContest(game(), tables_.id, multiplier)
        .offer(winner, rule.id, {next.count, true, next.wild_multiplier}, reels_of(next.cells));
    if (winner == held_by) return;
  }
  best = next;
}

void Seat::offer_on_line(const Finder& finder, const RuleTable& rule, Bitboard line, Candidate& best) const {
  Bitboard cells = finder(rule.matching) & line;
  Bitboard natural = finder(rule.natural);
  for (const Reel reel : rule.rule->pattern.ids()) {
    const Bitboard cell = rule.rule->pattern[reel] ? line & Bitboard::of_reel(reel) : Bitboard();
    if ((finder(rule.pattern[reel.value()].second) & cell) != cell) return;
    cells |= cell;
    natural |= finder(rule.pattern[reel.value()].first) & cell;
  }
  if (rule.is_plain) cells = cells & run_of_reels(cells, tables_.reels, rule.from_right);
  if (rule.is_second && cells == line) return;
  if (rule.rule->direction != Direction::kAdjacent) return offer(rule, candidate(rule, cells, natural), best);
  while (!cells.empty()) {
    const Bitboard run = cells & cells.only_first().flood(whole_reels(cells));
    offer(rule, candidate(rule, run, natural), best);
    cells -= run;
  }
}

void Seat::contest_line(Bitboard line, int place, std::uint64_t rules) const {
  const Finder finder(shown(), window());
  Candidate first;
  Candidate second;
  for (const int index : SetBits(rules)) {
    const RuleTable& rule = tables_.line_rules[index];
    offer_on_line(finder, rule, line, rule.is_second ? second : first);
  }
  if (first.cells == line) second = {};
  for (const Candidate& won : {first, second}) {
    if (won.terms != nullptr) pay(*won.terms, won.wild_multiplier, won.cells, won.count, place);
    ++place;
  }
}

/// Returns the lines of the group that may win.
HWY_INLINE std::uint64_t Seat::sieve_lines(const LineGroup& group, SievedLines& sieved) const {
  std::uint64_t lines = 0;
  for (std::size_t i = 0; const RuleSieve& sieve : tables_.line_sieves)
    lines |= filter_lines(shown(), group, sieve, sieved[i++]);
  return lines;
}

HWY_INLINE void Seat::find_line(const LineGroup& group, int line, const SievedLines& sieved) const {
  std::uint64_t rules = 0;
  for (std::size_t i = 0; i < tables_.line_sieves.size(); ++i)
    rules |= std::uint64_t{sieved[i][line]} << RuleSieve::kRules * i;
  const RuleTable& rule = tables_.line_rules[std::countr_zero(rules)];
  const int place = 2 * (group.first + line);
  if (!std::has_single_bit(rules) || !rule.is_plain) [[unlikely]]
    return Seat(*this).contest_line(group.cells[line], place, rules);
  const Finder on_line(shown(), window() & group.cells[line]);
  const Bitboard cells = on_line(rule.matching);
  const Candidate won =
      candidate(rule, cells & run_of_reels(cells, tables_.reels, rule.from_right), on_line(rule.natural));
  if (won.terms != nullptr) pay(*won.terms, won.wild_multiplier, won.cells, won.count, place + rule.is_second);
}
