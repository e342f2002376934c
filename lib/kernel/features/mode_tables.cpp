#include "kernel/features/mode_tables.hpp"

#include <algorithm>

#include "kernel/lanes/shape.hpp"
#include "machine/logic_facts.hpp"
#include "rules/expansions.hpp"

namespace reelmath {
namespace {

using bytecode::Selector;

SymbolSet symbols_where(const Game& game, const auto& test) {
  SymbolSet symbols;
  for (const SymbolId symbol : game.machine().symbols.ids()) {
    if (test(symbol)) symbols.add(symbol);
  }
  return symbols;
}

bool policy_follows(const Game& game, Cue::Kind kind) {
  return game.policy() != nullptr && game.policy()->follows(kind);
}

bool reads_values(const Game& game) {
  if (policy_follows(game, Cue::Kind::kBoard)) return true;
  for (const ModeId id : game.modes().ids()) {
    const bool by_rules = game.effects(id).has_any({Effect::kWildValues, Effect::kSummedValues});
    if (by_rules || game.mode(id).hooks.uses().has(logic::Use::kReadsValues)) return true;
  }
  return false;
}

ExpansionTable expansion_table(const Mode& mode, const Expansion& expansion) {
  ExpansionTable table{Selector(expansion.source), Selector(expansion.except), cells_on(expansion.on_reels)};
  Board window;
  for (const Reel reel : mode.reels()) window.add_reel(mode.max_height(reel));
  for (const Position source : window.cells()) {
    for (const Position target : expansion_targets(expansion, window, source))
      table.targets.at(source.reel.value() * kPackedSide + source.row.value()).add(target);
  }
  return table;
}

std::vector<LineGroup> group_lines(const Mode& mode) {
  std::vector<LineGroup> groups;
  for (const LineId id : mode.lines.ids()) {
    const int index = id.value() % 64;
    if (index == 0) groups.push_back({.first = id.value()});
    LineGroup& group = groups.back();
    group.all |= std::uint64_t{1} << index;
    Bitboard& cells = group.cells.emplace_back();
    for (const Reel reel : mode.reels()) {
      cells.add({reel, mode.lines[id][reel]});
      group.rows.at(reel.value()).at(index) = mode.lines[id][reel].value();
    }
  }
  return groups;
}

void add_to_filter(const Mode& mode, const RuleTable& table, int bit, RuleSieve& filter) {
  for (int step = 0; step < RuleSieve::kReels; ++step) {
    const int from_edge = std::min(step, mode.reel_count() - 1);
    const Reel reel(filter.reels.at(step) = table.from_right ? mode.reel_count() - 1 - from_edge : from_edge);
    std::optional<SymbolSet> wanted = table.pattern.empty() ? std::nullopt : table.rule->pattern[reel];
    if (table.needed_reels.contains({reel, Row(0)})) wanted = table.rule->selector;
    const Selector matching(wanted ? matching_symbols(mode, *wanted) : SymbolSet::all());
    for (int low = 0; low < 16; ++low)
      filter.rules.at(step).at(low) |= static_cast<int>(matching.bytes.at(low) != 0) << bit;
  }
}

/// The rules of one filter read from the same side.
void filter_lines(ModeTables& tables) {
  const std::vector<RuleTable> rules = std::exchange(tables.line_rules, {});
  for (const bool from_right : {false, true}) {
    for (const RuleTable& rule : rules) {
      if (rule.from_right != from_right) continue;
      const auto bit = static_cast<int>(tables.line_rules.size() % RuleSieve::kRules);
      add_to_filter(tables.mode, rule, bit, bit == 0 ? tables.line_sieves.emplace_back() : tables.line_sieves.back());
      tables.line_rules.push_back(rule);
    }
    tables.line_rules.resize(tables.line_sieves.size() * RuleSieve::kRules);
  }
}

bool can_count_payouts(const Game& game, const Mode& mode) {
  const auto is_plain = [&](const Payout& payout) {
    return !payout.least_value && game.rule_of(game.prizes()[payout.prize]).kind != RuleKind::kLogic;
  };
  const auto& payouts = game.counted_payouts();
  return !payouts ||
         (std::ranges::all_of(*payouts, is_plain) && !logic_can(game, logic::Use::kReadsRoundWin) &&
          !policy_follows(game, Cue::Kind::kRoundWin) && std::ranges::none_of(mode.boosts, &Boost::after_tumbles));
}

/// Adds a rule on lines or ways, once for each side that it reads from.
void add_sides(RuleTable table, ModeTables& tables) {
  const Rule& rule = *table.rule;
  const bool has_copies = tables.effects.has(Effect::kCopies);
  table.is_plain = rule.kind != RuleKind::kPattern && rule.direction <= Direction::kBoth;
  for (const bool from_right : {false, true}) {
    if (rule.direction == (from_right ? Direction::kLeft : Direction::kRight) || (from_right && !table.is_plain))
      continue;
    RuleTable& side = (rule.is_on_lines() ? tables.line_rules : tables.ways_rules.rules).emplace_back(table);
    side.from_right = from_right;
    side.is_second = from_right && rule.direction == Direction::kBoth;
    const int needed = !table.is_plain                      ? 0
                       : has_copies && rule.counts_copies() ? 1
                                                            : std::min(table.least_count, tables.reels);
    for (int step = 0; step < needed; ++step)
      side.needed_reels |= Bitboard::of_reel(Reel(from_right ? tables.reels - 1 - step : step));
  }
}

void add_rule(const Game& game, RuleId id, const std::vector<PrizeTerms>& terms, ModeTables& tables) {
  const Mode& mode = tables.mode;
  const Rule& rule = mode.rules[id];
  const std::optional<int> least = lowest_count(game, tables.id, id);
  if (!least || rule.kind == RuleKind::kLogic) return;
  RuleTable table{id, &rule, Selector(rule.selector), Selector(matching_symbols(mode, rule.selector)), {}, *least};
  for (int count = 0; count <= kPackedCells; ++count) {
    const Prize* prize = game.prize_won(tables.id, id, count);
    table.by_count.push_back(prize != nullptr ? &terms[prize->id.value()] : nullptr);
  }
  for (const std::optional<SymbolSet>& symbols : rule.pattern)
    table.pattern.emplace_back(Selector(symbols.value_or(SymbolSet())),
                               Selector(symbols ? matching_symbols(mode, *symbols) : SymbolSet()));
  const bool has_copies = tables.effects.has(Effect::kCopies);
  if (rule.kind == RuleKind::kScatter) {
    table.is_plain = rule.counting == Counting() && !has_copies;
    if (has_copies) table.least_count = std::min(table.least_count, 1);
    return tables.scatter_rules.at(static_cast<int>(rule.timing)).rules.push_back(table);
  }
  if (rule.kind != RuleKind::kCluster) return add_sides(std::move(table), tables);
  tables.smallest_cluster = std::min(tables.smallest_cluster, has_copies ? 1 : table.least_count);
  tables.cluster_rules.rules.push_back(table);
}

void add_bits(const Game& game, const Mode& mode, RuleList& list) {
  for (std::size_t i = 0; i < list.rules.size(); ++i) {
    if (i % 8 == 0) list.eights.emplace_back().needs.fill(INT64_MAX);
    EightRules& eight = list.eights.back();
    eight.bits.size = game.machine().symbols.count();
    const Rule& rule = *list.rules[i].rule;
    eight.needs.at(i % 8) = rule.kind == RuleKind::kWays ? std::bit_cast<std::uint64_t>(list.rules[i].needed_reels)
                                                         : list.rules[i].least_count;
    const SymbolSet symbols = rule.kind == RuleKind::kScatter ? rule.selector : matching_symbols(mode, rule.selector);
    for (const SymbolId symbol : game.machine().symbols.ids())
      eight.bits.bytes.at(symbol.value()) |= static_cast<int>(symbols.contains(symbol)) << i % 8;
  }
}

void add_symbols(const Game& game, const bytecode::Program& program, ModeTables& tables) {
  const Mode& mode = tables.mode;
  for (const SymbolId symbol : game.machine().symbols.ids()) {
    ValueTable& own = tables.values.emplace_back();
    if (const Draw<Fraction>* draw = mode.value_draw(symbol)) {
      own.draw = DrawTable(draw->weights);
      for (const Fraction value : draw->values) own.scaled.push_back(program.scaled(value));
      if (std::ranges::max(own.scaled) > bytecode::kLargestInCell) throw_overflow();
    }
    tables.wilds.push_back(mode.wild(symbol));
  }
  tables.valued = Selector(
      symbols_where(game, [&](SymbolId symbol) { return tables.has_values && mode.value_draw(symbol) != nullptr; }));
  tables.copied = Selector(symbols_where(game, [&](SymbolId symbol) { return mode.copies_of(symbol) > 1; }));
  const SymbolSet multiplying_wilds = symbols_where(game, [&](SymbolId symbol) {
    const Wild* wild = mode.wild(symbol);
    return wild != nullptr && (wild->multiplies_by_value || wild->multiplier != 1);
  });
  tables.multiplying = Selector(multiplying_wilds);
  tables.has_multiplying_wilds = !multiplying_wilds.empty();
}

bool only_adds(const PrizeTerms& terms, const ModeTables& tables) {
  return !terms.is_drawn && !terms.is_fixed && !terms.is_late && !terms.awards && terms.payout == nullptr &&
         tables.mode.boosts.empty() && terms.ticks % tables.factors.parts == 0;
}

}  // namespace

Bitboard packed(const CellSet& cells) {
  Bitboard bits;
  for (const Reel reel : Indices<Reel>(kPackedSide)) bits |= Bitboard::of_reel(reel, cells.rows_of(reel) & 0xFF);
  return bits;
}

std::vector<PrizeTerms> prize_terms(const Game& game) {
  std::vector<PrizeTerms> all;
  for (const Prize& prize : game.prizes()) {
    const Indexed<RuleId, Rule>& rules = game.mode(prize.mode).rules;
    const Rule& rule = rules[prize.rule];
    const bool is_scatter = rule.kind == RuleKind::kScatter;
    all.push_back({.prize = &prize,
                   .ticks = (prize.pay.values.front() * game.ticks_per_credit()).numerator(),
                   .pays = DrawTable(prize.pay.weights),
                   .is_drawn = !prize.pay.is_certain(),
                   .is_fixed = rule.ignores_multipliers(),
                   .is_scatter = is_scatter,
                   .is_late = rule.timing != Timing::kEachBoard,
                   .awards = prize.award.has_value(),
                   .id = prize.id,
                   .order = rule.is_on_lines() ? 0 : 1 + prize.rule.value() + (is_scatter ? limits::kRules : 0),
                   .name = static_cast<int>(std::ranges::find(rules, rule.name, &Rule::name) - rules.begin())});
  }
  if (const auto& payouts = game.counted_payouts()) {
    for (const Payout& payout : *payouts) all[payout.prize.value()].payout = &payout;
  }
  return all;
}

std::string ModeTables::obstacle(const Game& game, ModeId id) {
  const Mode& mode = game.mode(id);
  if (const auto reason =
          effect_beyond(game.effects(id), kOfOneSpin | kFeatureEffects | kOfLogic | Effect::kCountedPayouts))
    return std::string(*reason);
  if (!game.has_logic() && tumbles_without_cells(game, id)) return "a win of no cells keeps it tumbling";
  if (!can_count_payouts(game, mode)) return "its payouts are counted";
  if (!bytecode::can_follow_policy(game, id))
    return "its strategy goes by the meter, held cells, tumbles or waiting features";
  if (!Shape(game, mode).fits_bitboard()) return "its window is larger than 8 by 8";
  for (const Replacement& replacement : mode.replacements) {
    if (replacement.source.overlaps(mode.sticky)) return "its sticky symbols are replaced";
  }
  std::array<int, 2> sides{};
  for (const Rule& rule : mode.rules) {
    sides[0] += static_cast<int>(rule.is_on_lines() && rule.direction != Direction::kRight);
    sides[1] += static_cast<int>(rule.is_on_lines() &&
                                 (rule.direction == Direction::kRight || rule.direction == Direction::kBoth));
  }
  const auto filters = [](int rules) -> std::size_t { return (rules + RuleSieve::kRules - 1) / RuleSieve::kRules; };
  if (filters(sides[0]) + filters(sides[1]) > RuleSieve::kMost) return "it has too many line rules";
  if (!ReelTables::can_take(mode)) return "its strips are too long";
  return {};
}

ModeTables::ModeTables(const Game& game, ModeId mode_id, std::vector<PrizeTerms>& terms,
                       const bytecode::Program& program)
    : id(mode_id),
      mode(game.mode(mode_id)),
      effects(game.effects(mode_id)),
      reels(mode.reel_count()),
      rows(Shape(game, mode).rows),
      window(packed(mode.largest_window())),
      strips(mode),
      factors(mode, program.scale),
      has_values(!mode.values.empty() && reads_values(game)),
      keeps_values(has_values || reelmath::holds_cells(mode) || mode.hooks.uses().has(logic::Use::kWritesValues)),
      has_early_boosts(!std::ranges::all_of(mode.boosts, &Boost::after_tumbles)),
      has_late_boosts(std::ranges::any_of(mode.boosts, &Boost::after_tumbles)),
      counts_payouts(game.counted_payouts()),
      holds_cells(reelmath::holds_cells(mode)),
      deals_on_landing(!mode.copies.empty() || !mode.replacements.empty()),
      has_one_board(!mode.tumble && !mode.hooks.uses().has(logic::Use::kRepeatsBoard)),
      reads_spin_win(mode.hooks.uses().has_any({logic::Use::kReadsSpinWin, logic::Use::kChooses})),
      judges_wins(!mode.hooks[logic::Hook::kWin].empty()),
      line_groups(group_lines(mode)) {
  for (const Expansion& expansion : mode.expansions) expansions.push_back(expansion_table(mode, expansion));
  add_symbols(game, program, *this);
  for (const Boost& boost : mode.boosts) boosted.emplace_back(boost.of);
  for (const RuleId rule : mode.rules.ids()) add_rule(game, rule, terms, *this);
  filter_lines(*this);
  for (RuleList* const list : {&ways_rules, &cluster_rules}) add_bits(game, mode, *list);
  for (RuleList& list : scatter_rules) add_bits(game, mode, list);
  for (PrizeTerms& own : terms) {
    if (own.prize->mode == id && only_adds(own, *this)) own.simple_ticks = own.ticks / factors.parts;
  }
  resets = resets_of(game, *this, program);
}

}  // namespace reelmath
