#include <algorithm>
#include <array>
#include <cmath>

#include "kernel/wins/rule_stage.hpp"
#include "rules/ways_rules.hpp"

namespace reelmath {
namespace {

/// Whether the ways' multipliers sum to the product of each reel's sum, in bytes and without overflow.
bool multiplies_out(const Mode& mode, const Shape& shape) {
  Fraction largest = 1;
  for (const Wild& wild : mode.wilds) {
    if (!wild.multiplier.is_whole() || wild.multiplier == 0) return false;
    largest = std::max(largest, wild.multiplier);
  }
  const double on_reel = largest.to_double() * shape.rows;
  return (largest == 1 || mode.wild_combination == WildCombination::kProduct) && on_reel <= 255 &&
         std::pow(on_reel, shape.reels) < 0x1p62;
}

/// One ways rule, from one edge.
class WaysStage final : public RuleStage {
 public:
  WaysStage(const StageContext& context, RuleId id, bool from_right)
      : context_(context),
        selector_(context.mode.rules[id].selector),
        from_right_(from_right),
        multiplies_out_(multiplies_out(context.mode, context.shape)),
        removes_(context.mode.tumble.has_value()),
        matches_(context.shape.table_of(matching_symbols(context.mode, selector_))),
        naturals_(context.shape.table_of(selector_)),
        weights_(multiplies_out_ ? weight_table(true) : matches_),
        wild_weights_(weight_table(false)),
        discounts_wilds_(!context.mode.wilds_alone && matches_.bytes != naturals_.bytes) {
    for (int symbol = 0; symbol < kTableSize; ++symbol)
      kinds_[symbol] = matches_.bytes[symbol] | naturals_.bytes[symbol] << 8;
    // A full run of a "both" rule is paid only from the left.
    const int longest = context.shape.reels - (from_right && context.mode.rules[id].direction == Direction::kBoth);
    for (int length = 1; length <= longest; ++length) {
      terms_[length] = context.terms(id, length);
      pays_at_.bytes[length] = static_cast<std::uint8_t>(terms_[length] != nullptr);
    }
  }

  void run(Batch& batch) const override {
    const Shape& shape = context_.shape;
    Plane& length = batch.scratch[0];
    Plane& wanted = batch.scratch[1];
    Plane& first_wilds = batch.scratch[2];
    Plane* const sums = &batch.scratch[3];
    const Run run{column(batch, 0).data(), from_right_ ? -shape.rows : shape.rows, shape.reels, shape.rows};
    batch.ops.read_run(weights_, run, batch.lanes, sums, length);
    batch.ops.map(pays_at_, {&length, 1}, batch.lanes, &wanted);
    const std::span<const std::uint16_t> lanes = batch.select(wanted, wanted, wanted);
    if (!multiplies_out_) {
      for (const int lane : lanes) pay_each_way(batch, lane, length[lane]);
      return;
    }
    batch.ops.sum(wild_weights_, column(batch, 0), batch.lanes, first_wilds);
    for (const int lane : lanes) {
      std::int64_t weight = 1;
      for (int step = 0; step < run.reels; ++step) weight *= sums[step][lane];
      if (first_wilds[lane] != 0 && discounts_wilds_) weight -= all_wild_weight(batch, lane, length[lane]);
      if (weight > 0) pay(batch, lane, length[lane], weight);
    }
  }

 private:
  SymbolTable weight_table(bool with_naturals) const {
    return context_.shape.table([&](SymbolId symbol) {
      const Match cell = match(context_.mode, selector_, {symbol});
      return !cell || (cell.kind == Match::Kind::kNatural && !with_naturals) ? 0 : cell.multiplier.numerator();
    });
  }

  Reel reel_at(int step) const { return Reel(from_right_ ? context_.shape.reels - 1 - step : step); }
  std::span<const Plane> column(const Batch& batch, int step) const {
    return context_.shape.column(batch.shown, reel_at(step));
  }

  [[gnu::always_inline]] void pay(Batch& batch, int lane, int length, Fraction weight) const {
    context_.payer.pay(batch, lane, *terms_[length], weight, from_right_);
    if (removes_) batch.removed[lane] |= run_cells(batch, lane, length);
  }

  std::int64_t all_wild_weight(const Batch& batch, int lane, int length) const {
    std::int64_t product = 1;
    for (int step = 0; step < length && product != 0; ++step) {
      int sum = 0;
      for (const Plane& cell : column(batch, step)) sum += wild_weights_.bytes[cell[lane]];
      product *= sum;
    }
    return product;
  }

  void pay_each_way(Batch& batch, int lane, int length) const {
    Ways ways;
    std::array<Cell, limits::kRows> cells;
    for (int step = 0; step < length; ++step) {
      std::size_t height = 0;
      for (const Plane& cell : column(batch, step)) cells[height++].symbol = SymbolId(cell[lane]);
      ways.extend(context_.mode, selector_, std::span(cells).first(height));
    }
    if (ways.count(context_.mode) > 0) pay(batch, lane, length, ways.weight(context_.mode));
  }

  /// Where only one reel has natural cells, its wilds are on no paid way.
  Bitboard run_cells(const Batch& batch, int lane, int length) const {
    Bitboard matching;
    Bitboard natural;
    for (int step = 0; step < length; ++step) {
      const std::span<const Plane> cells = column(batch, step);
      unsigned rows = 0;
      for (std::size_t row = cells.size(); row-- > 0;) rows = 2 * rows + kinds_[cells[row][lane]];
      matching |= Bitboard::of_reel(reel_at(step), rows & 0xFF);
      natural |= Bitboard::of_reel(reel_at(step), rows >> 8);
    }
    if (!discounts_wilds_) return matching;
    const Bitboard first_reel = Bitboard::of_reel(natural.first().reel);
    return (natural - first_reel).empty() ? (matching - first_reel) | natural : matching;
  }

  StageContext context_;
  SymbolSet selector_;
  bool from_right_;
  bool multiplies_out_;
  bool removes_;
  SymbolTable matches_;
  SymbolTable naturals_;
  std::array<std::uint16_t, kTableSize> kinds_{};  // those two, a byte each
  SymbolTable weights_;                            // what a cell adds to its reel's sum
  SymbolTable wild_weights_;                       // the same, for substituting wilds alone
  bool discounts_wilds_;
  SymbolTable pays_at_{.size = context_.shape.reels + 1};  // by length
  std::array<const Payer::Terms*, limits::kReels + 1> terms_{};
};

}  // namespace

std::unique_ptr<RuleStage> make_ways_stage(const StageContext& context, RuleId rule, bool from_right) {
  return std::make_unique<WaysStage>(context, rule, from_right);
}

}  // namespace reelmath
