#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

#include "kernel/line_filter.hpp"
#include "kernel/line_table.hpp"
#include "kernel/read_ahead.hpp"
#include "kernel/run_table.hpp"
#include "support/numbering.hpp"

namespace reelmath {
namespace {

constexpr double kLargestLineFactor = 0x1p24;

/// Pays lines. Where a RunTable cannot read them, a filter picks the lanes in which a line may win, and the line table
/// reads those.
class LineStage final : public RuleStage {
 public:
  LineStage(const StageContext& context, const LineAutomaton& automaton)
      : context_(context), filters_(build_line_filters(context)) {
    const std::vector<std::uint32_t> codes = assign_codes(automaton.outcomes);
    table_ = flatten(automaton, codes);
    runs_ = build_run_table(context, automaton, codes);
    group_lines();
    is_simple_ = context.factors.is_constant() && !context.mode.tumble && first_special_ == outcomes_.size();
    constexpr std::array kBySteps{&LineStage::read_line<0>, &LineStage::read_line<1>, &LineStage::read_line<2>,
                                  &LineStage::read_line<3>, &LineStage::read_line<4>, &LineStage::read_line<5>};
    read_line_ = kBySteps[table_.steps.size() < kBySteps.size() ? table_.steps.size() : 0];
  }

  bool may_overflow() const {
    const double boards = context_.mode.tumble ? limits::kEvaluations : 1;
    const double factor = context_.factors.largest_factor();
    const double on_line = static_cast<double>(std::ranges::max(ticks_)) * factor;
    return factor > kLargestLineFactor || on_line * context_.mode.lines.count() * boards > double{Payer::kRoomForLines};
  }

  void run(Batch& batch) const override {
    if (batch.line_outcomes.size() < outcomes_.size()) batch.line_outcomes.resize(outcomes_.size());
    std::uint32_t* const end = runs_ && batch.ops.read_runs != nullptr ? read_in_lanes(batch) : read_filtered(batch);
    pay_simply(batch, {batch.line_queue.data(), end});
  }

  void settle(Batch& batch) const override {
    for (std::size_t code = 0; code < outcomes_.size(); ++code) {
      const OutcomeCount count = std::exchange(batch.line_outcomes[code], {});
      if (count.hits == 0 || code >= first_special_) continue;
      const Uint128 factors = count.factors > 0 ? count.factors : count.hits;
      for (const LineClaim& claim : {outcomes_[code].first, outcomes_[code].second}) {
        if (claim.prize != nullptr) batch.prizes[claim.prize->id].add(count.hits, factors * ticks(claim));
      }
    }
  }

 private:
  struct LinePlan {
    LineId id;
    std::array<int, limits::kReels> planes{};       // for each step: of the board, or of the pairs
    std::array<int, limits::kReels> cell_planes{};  // for each reel
    Bitboard cells = 0;
  };
  /// Lines that the filters cannot tell apart.
  struct LineGroup {
    std::vector<int> masks;  // the scratch planes to test, three for each filter
    std::vector<LinePlan> lines;
  };
  using ReadLine = std::uint32_t* (LineStage::*)(const Batch&, const LinePlan&, const Plane*,
                                                 std::span<const std::uint16_t>, std::uint32_t*) const;

  /// Both ways to read the lines return the end of the codes that are still queued.
  std::uint32_t* read_in_lanes(Batch& batch) const {
    Plane* const patterns = batch.scratch.data();
    batch.ops.map(runs_->patterns, {batch.shown, static_cast<std::size_t>(context_.shape.cells())}, batch.lanes,
                  patterns);
    std::uint32_t* end = batch.line_queue.data();
    for (const LineGroup& group : groups_) {
      for (const LinePlan& line : group.lines) {
        end = pay_when_due(batch, line,
                           batch.ops.read_runs(runs_->sure_codes, patterns, line.cell_planes.data(), batch.lanes, end));
      }
    }
    return end;
  }

  std::uint32_t* read_filtered(Batch& batch) const {
    Plane* masks = batch.scratch.data() + 1;
    for (const LineFilter& filter : filters_) {
      for (int i = 0; i < 3; ++i, masks += context_.shape.rows) {
        batch.ops.map(filter.masks[i], context_.shape.column(batch.shown, filter.reels[i]), batch.lanes, masks);
      }
    }
    Plane* pairs = masks;
    for (const auto& [high, low] : pairs_) batch.ops.pair(batch.shown[high], batch.shown[low], batch.lanes, *pairs++);
    std::uint32_t* end = batch.line_queue.data();
    for (const LineGroup& group : groups_) {
      const std::span<const std::uint16_t> lanes = candidates(batch, group.masks);
      for (const LinePlan& line : group.lines)
        end = pay_when_due(batch, line, (this->*read_line_)(batch, line, masks, lanes, end));
    }
    return end;
  }

  /// Simple codes wait until there are many, and others are paid with their line. Returns the queue's new end.
  std::uint32_t* pay_when_due(Batch& batch, const LinePlan& line, std::uint32_t* end) const {
    std::uint32_t* const start = batch.line_queue.data();
    if (is_simple_ && end - start < kLanes) return end;
    if (is_simple_) {
      pay_simply(batch, {start, end});
    } else {
      pay_line(batch, line, {start, end});
    }
    return start;
  }

  std::int64_t ticks(const LineClaim& claim) const {
    return claim.prize == nullptr ? 0 : (claim.wild_multiplier * context_.payer.terms(claim.prize)->ticks).numerator();
  }

  /// Whether adding to the spin's win is all that there is to do.
  bool is_simple(const LineClaim& claim) const {
    if (claim.prize == nullptr) return true;
    const bool scales = context_.factors.is_constant() || !context_.game.rule_of(*claim.prize).fixed;
    return scales && claim.prize->pay.is_certain() && !claim.prize->award && ticks(claim) > 0;
  }

  /// Numbers the simple outcomes first, and a better win after a lesser one.
  std::vector<std::uint32_t> assign_codes(const std::vector<LineOutcome>& outcomes) {
    std::vector<std::uint32_t> codes(outcomes.size());
    std::vector<std::size_t> order(outcomes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order.begin() + 1, order.end(), {}, [&](std::size_t i) {
      const LineClaim& claim = outcomes[i].first;
      return std::tuple(ticks(claim), claim.prize != nullptr ? -claim.prize->rule.value() : 0,
                        claim.prize != nullptr ? claim.prize->count : 0);
    });
    for (const bool simple : {true, false}) {
      first_special_ = outcomes_.size();
      for (const std::size_t i : order) {
        const auto& [first, second] = outcomes[i];
        if ((is_simple(first) && is_simple(second)) != simple) continue;
        codes[i] = outcomes_.size();
        outcomes_.push_back(outcomes[i]);
        ticks_.push_back(simple ? checked_add(ticks(first), ticks(second)) : 0);
        Bitboard& reels = reels_.emplace_back();
        for (int reel = 0; reel < kBitboardSide; ++reel) {
          if (((first.reels | second.reels) >> reel & 1U) != 0) reels |= Bitboard{0xFF} << reel * kBitboardSide;
        }
      }
    }
    return codes;
  }

  void group_lines() {
    const Shape& shape = context_.shape;
    Numbering<std::pair<int, int>> pairs;
    std::map<std::vector<int>, std::vector<LinePlan>> groups;
    for (const LineId id : context_.mode.lines.ids()) {
      const Line& line = context_.mode.lines[id];
      const auto plane = [&](Reel reel) { return shape.plane({reel, line[reel]}); };
      LinePlan plan{id};
      for (const Reel reel : line.ids()) plan.cell_planes[reel.value()] = plane(reel);
      for (std::size_t i = 0; i < table_.steps.size(); ++i) {
        const auto [reel, paired] = table_.steps[i];
        plan.planes[i] = paired ? pairs.number({plane(reel), plane(reel + 1)}) : plane(reel);
      }
      for (const Reel reel : Indices<Reel>(shape.fits_bitboard() ? shape.reels : 0)) {
        plan.cells |= bit_of({reel, line[reel]});
      }
      std::vector<int> masks;
      for (const LineFilter& filter : filters_) {
        for (const Reel reel : filter.reels) masks.push_back(1 + std::ssize(masks) * shape.rows + line[reel].value());
      }
      groups[masks].push_back(plan);
    }
    for (auto& [masks, lines] : groups) groups_.push_back({masks, std::move(lines)});
    for (int index = 0; index < pairs.size(); ++index) pairs_.push_back(pairs[index]);
  }

  static std::span<const std::uint16_t> candidates(Batch& batch, const std::vector<int>& masks) {
    const auto mask = [&](std::size_t index) -> const Plane& { return batch.scratch[masks[index]]; };
    if (masks.size() == 3) return batch.select(mask(0), mask(1), mask(2));
    Plane& passed = batch.scratch.front();
    passed.fill(0);
    for (std::size_t i = 0; i < masks.size(); i += 3) {
      batch.ops.add_common_bits(mask(i), mask(i + 1), mask(i + 2), batch.lanes, passed);
    }
    return batch.select(passed, passed, passed);
  }

  /// Reads one line in each of the lanes, and queues the codes. `kSteps` are those of the table, or 0 for any number.
  template <std::size_t kSteps>
  std::uint32_t* read_line(const Batch& batch, const LinePlan& line, const Plane* pairs,
                           std::span<const std::uint16_t> lanes, std::uint32_t* queue) const {
    const std::size_t steps = kSteps > 0 ? kSteps : table_.steps.size();
    std::array<const std::uint8_t*, kSteps == 0 ? limits::kReels : kSteps> bytes{};
    for (std::size_t i = 0; i < steps; ++i)
      bytes[i] = (table_.steps[i].pairs ? pairs : batch.shown)[line.planes[i]].data();
    const std::uint32_t* const entries = table_.entries.data();
    // Whole groups of four spare the loop most of its mispredicted exits. Lane 0 fills up the last.
    const std::uint16_t* const listed = lanes.data();
    for (std::size_t first = 0; first < lanes.size(); first += 4) {
#pragma GCC unroll 4
      for (std::size_t index = first; index != first + 4; ++index) {
        const std::uint32_t lane = listed[index];
        std::uint32_t state = 0;
        for (std::size_t i = 0; i < steps; ++i) state = entries[state + bytes[i][lane]];
        queue[index] = state << 16 | lane;
      }
    }
    return queue + lanes.size();
  }

  /// Pays queued codes that are all simple, where there are no factors.
  void pay_simply(Batch& batch, std::span<const std::uint32_t> queued) const {
    const std::int64_t* const ticks_of = ticks_.data();
    OutcomeCount* const counts = batch.line_outcomes.data();
    std::int64_t* const wins = batch.wins;
    for_each_read_ahead(queued, [=](std::size_t entry) {
      wins[entry & 0xFFFF] += ticks_of[entry >> 16];
      ++counts[entry >> 16].hits;
    });
  }

  void pay_line(Batch& batch, const LinePlan& line, std::span<const std::uint32_t> queued) const {
    for (const std::uint32_t entry : queued) {
      const auto lane = static_cast<int>(entry & 0xFFFF);
      const std::uint32_t code = entry >> 16;
      if (code >= first_special_) pay_special(batch, lane, line.id, outcomes_[code]);
      const std::int64_t factor = batch.factor[lane] * batch.tumble_factor;
      batch.wins[batch.origin[lane]] += ticks_[code] * factor;
      ++batch.line_outcomes[code].hits;
      batch.line_outcomes[code].factors += factor;
      batch.removed[lane] |= reels_[code] & line.cells;
    }
  }

  [[gnu::noinline]] void pay_special(Batch& batch, int lane, LineId line, const LineOutcome& outcome) const {
    int place = 2 * line.value();
    for (const LineClaim& claim : {outcome.first, outcome.second}) {
      if (claim.prize != nullptr)
        context_.payer.pay(batch, lane, *context_.payer.terms(claim.prize), claim.wild_multiplier, place);
      ++place;
    }
  }

  StageContext context_;
  std::vector<LineFilter> filters_;
  LineTable table_;
  std::optional<RunTable> runs_;
  std::vector<LineGroup> groups_;
  std::vector<std::pair<int, int>> pairs_;  // of the board's planes
  ReadLine read_line_;
  bool is_simple_;  // all codes are, and the mode has no factors and no tumbles

  // By code.
  std::vector<LineOutcome> outcomes_;
  std::vector<std::int64_t> ticks_;
  std::vector<Bitboard> reels_;
  std::uint32_t first_special_ = 0;
};

}  // namespace

std::unique_ptr<RuleStage> make_line_stage(const StageContext& context) {
  const FactorStage& factors = context.factors;
  const bool contest_varies = factors.may_be_zero() || contest_depends_on_multiplier(context.mode);
  if (!factors.is_constant() && contest_varies) return nullptr;
  std::vector<Cell> symbols;
  for (const SymbolId symbol : context.game.machine().symbols.ids()) symbols.push_back({symbol});
  const auto automaton =
      build_line_automaton(context.game, context.mode_id, factors.is_constant() ? factors.scale() : 1, symbols);
  if (!automaton || automaton->outcomes.size() > 0xFFFF) return nullptr;
  auto stage = std::make_unique<LineStage>(context, *automaton);
  return stage->may_overflow() ? nullptr : std::move(stage);
}

}  // namespace reelmath
