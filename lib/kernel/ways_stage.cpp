#include <algorithm>
#include <bit>
#include <cmath>

#include "kernel/rule_stage.hpp"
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
        rule_(id),
        selector_(context.mode.rules[id].selector),
        from_right_(from_right),
        multiplies_out_(multiplies_out(context.mode, context.shape)),
        shortest_(std::min(*lowest_count(context.game, context.mode_id, id), context.shape.reels)),
        longest_(context.shape.reels - (from_right && context.mode.rules[id].direction == Direction::kBoth)),
        matches_(context.shape.table_of(matching_symbols(context.mode, selector_))),
        naturals_(context.shape.table_of(selector_)),
        weights_(multiplies_out_ ? weight_table(true) : matches_),
        wild_weights_(weight_table(false)),
        discounts_wilds_(!context.mode.wilds_alone && matches_.bytes != naturals_.bytes) {}

  void run(Batch& batch) const override {
    Plane* const sums = batch.scratch.data();
    const int reels = context_.shape.reels;
    for (int step = 0; step < reels; ++step) batch.ops.sum(weights_, column(batch, step), batch.lanes, sums[step]);
    // `select` wants common bits, so each of the first sums becomes 1 where it is not 0.
    Plane& open = sums[reels];
    Plane& unused = sums[reels + 1];
    open.fill(1);
    for (int step = 0; step < shortest_; ++step) batch.ops.count_reel(sums[step], 1, true, batch.lanes, open, unused);
    for (const int lane : batch.select(open, open, open)) pay_run(batch, lane, sums);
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

  void pay_run(Batch& batch, int lane, const Plane* sums) const {
    std::int64_t product = 1;
    int length = 0;
    // Without branches: the length of a run is hard to predict.
    for (int step = 0, open = 1; step < context_.shape.reels; ++step) {
      const int sum = sums[step][lane];
      open &= static_cast<int>(sum != 0);
      length += open;
      product *= multiplies_out_ ? 1 + open * (sum - 1) : 1;
    }
    const Prize* prize = context_.game.prize(context_.mode_id, rule_, length);
    if (prize == nullptr || length > longest_) return;
    if (multiplies_out_ && discounts_wilds_) product -= all_wild_weight(batch, lane, length);
    const std::optional<Fraction> weight = multiplies_out_ ? Fraction(product) : weigh_each_way(batch, lane, length);
    if (!weight || product == 0) return;
    context_.payer.pay(batch, lane, *prize, *weight, from_right_);
    if (context_.mode.tumble) batch.removed[lane] |= run_cells(batch, lane, length);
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

  /// None if no way is paid.
  std::optional<Fraction> weigh_each_way(const Batch& batch, int lane, int length) const {
    Ways ways;
    std::array<Cell, limits::kRows> cells;
    for (int step = 0; step < length; ++step) {
      std::size_t height = 0;
      for (const Plane& cell : column(batch, step)) cells[height++].symbol = SymbolId(cell[lane]);
      ways.extend(context_.mode, selector_, std::span(cells).first(height));
    }
    return ways.count(context_.mode) > 0 ? std::optional(ways.weight(context_.mode)) : std::nullopt;
  }

  /// Where only one reel has natural cells, its wilds are on no paid way.
  Bitboard run_cells(const Batch& batch, int lane, int length) const {
    Bitboard matching = 0;
    Bitboard natural = 0;
    for (int step = 0; step < length; ++step) {
      int bit = reel_at(step).value() * kBitboardSide;
      for (const Plane& cell : column(batch, step)) {
        matching |= Bitboard{matches_.bytes[cell[lane]]} << bit;
        natural |= Bitboard{naturals_.bytes[cell[lane]]} << bit++;
      }
    }
    if (!discounts_wilds_) return matching;
    const Bitboard first_reel = Bitboard{0xFF} << std::countr_zero(natural) / kBitboardSide * kBitboardSide;
    return (natural & ~first_reel) != 0 ? matching : (matching & ~first_reel) | natural;
  }

  StageContext context_;
  RuleId rule_;
  SymbolSet selector_;
  bool from_right_;
  bool multiplies_out_;
  int shortest_;
  int longest_;  // a full run of a "both" rule is paid only from the left
  SymbolTable matches_;
  SymbolTable naturals_;
  SymbolTable weights_;       // what a cell adds to its reel's sum
  SymbolTable wild_weights_;  // the same, for substituting wilds alone
  bool discounts_wilds_;
};

}  // namespace

std::unique_ptr<RuleStage> make_ways_stage(const StageContext& context, RuleId rule, bool from_right) {
  return std::make_unique<WaysStage>(context, rule, from_right);
}

}  // namespace reelmath
