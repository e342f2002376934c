#include <algorithm>

#include "kernel/wins/rule_stage.hpp"
#include "rules/matching.hpp"

namespace reelmath {
namespace {

class ClusterStage final : public RuleStage {
 public:
  ClusterStage(const StageContext& context, std::span<const RuleId> rules)
      : context_(context),
        rule_bits_{.size = context.shape.gap + 1},
        wilds_multiply_(
            std::ranges::any_of(context.mode.wilds, [](const Wild& wild) { return wild.multiplier != 1; })) {
    for (const RuleId rule : rules) {
      const SymbolTable matches = context.shape.table_of(matching_symbols(context.mode, selector(rule)));
      for (int symbol = 0; symbol < matches.size; ++symbol)
        rule_bits_.bytes[symbol] |= matches.bytes[symbol] << rules_.size();
      ClusterRule& added = rules_.emplace_back(ClusterRule{context.shape.table_of(selector(rule)), rule});
      for (int size = 1; size <= context.shape.cells(); ++size) added.by_size.at(size) = context.terms(rule, size);
      smallest_ = std::min(smallest_, *lowest_count(context.game, context.mode_id, rule));
    }
  }

  void run(Batch& batch) const override {
    const Shape& shape = context_.shape;
    Plane& found = batch.scratch[0];
    Plane& own_bit = batch.scratch[1];
    Plane* const planes = &batch.scratch[2];
    batch.ops.map(rule_bits_, {batch.shown, static_cast<std::size_t>(shape.cells())}, batch.lanes, planes);
    batch.ops.find_clusters(planes, shape.reels, shape.rows, smallest_, batch.lanes, found);
    batch.clusters.open = 0;
    Plane* const by_rule = planes + shape.cells();  // eight for each reel
    for (int reel = 0; reel < shape.reels; ++reel)
      batch.ops.transpose_bits(shape.column(planes, Reel(reel)), batch.lanes, by_rule + 8 * reel);
    for (int rule = 0; rule < std::ssize(rules_); ++rule) {
      std::fill_n(own_bit.begin(), batch.lanes, 1U << rule);
      const std::span<const std::uint16_t> lanes = batch.select(found, own_bit, own_bit);
      if (batch.clusters.open + lanes.size() > kLanes) pay_all(batch);
      open_sets(batch.clusters, rule, lanes, by_rule + rule);
    }
    pay_all(batch);
  }

 private:
  struct ClusterRule {
    SymbolTable naturals;
    RuleId id;
    std::array<const Payer::Terms*, 65> by_size{};
  };

  const SymbolSet& selector(RuleId rule) const { return context_.mode.rules[rule].selector; }

  /// Reel by reel, so that no loop has a length to foresee.
  void open_sets(ClusterSearch& search, int rule, std::span<const std::uint16_t> lanes, const Plane* first_reel) const {
    std::uint64_t* const matches = &search.matches[search.open];
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      search.owners[search.open + i] = 8 * lanes[i] + rule;
      matches[i] = 0;
    }
    for (int reel = context_.shape.reels; reel-- > 0;) {
      const Plane& rows = first_reel[8 * reel];
      for (std::size_t i = 0; i < lanes.size(); ++i) matches[i] = matches[i] << 8 | rows[lanes[i]];
    }
    search.open += static_cast<int>(lanes.size());
  }

  void pay_all(Batch& batch) const {
    while (batch.clusters.open > 0) {
      batch.ops.take_clusters(batch.clusters, smallest_);
      pay_found(batch);
    }
  }

  void pay_found(Batch& batch) const {
    const ClusterSearch& search = batch.clusters;
    for (int i = 0; i < search.found; ++i) {
      const ClusterRule& rule = rules_[search.winners[i] % 8];
      const Payer::Terms* terms = rule.by_size[search.sizes[i]];
      if (terms == nullptr) continue;
      const int lane = search.winners[i] / 8;
      const auto cluster = std::bit_cast<Bitboard>(search.cells[i]);
      if (!context_.mode.wilds_alone && !has_natural(batch, lane, rule, cluster)) continue;
      const Fraction multiplier = wilds_multiply_ ? wild_multiplier(batch, lane, rule.id, cluster) : 1;
      context_.payer.pay(batch, lane, *terms, multiplier, cluster.first().key());
      batch.removed[lane] |= cluster;
    }
  }

  bool has_natural(const Batch& batch, int lane, const ClusterRule& rule, Bitboard cells) const {
    for (const Position at : cells) {
      if (rule.naturals.bytes[batch.shown[context_.shape.plane(at)][lane]] != 0) return true;
    }
    return false;
  }

  [[gnu::noinline]] Fraction wild_multiplier(const Batch& batch, int lane, RuleId rule, Bitboard cells) const {
    Group group;
    for (const Position at : cells) {
      const SymbolId symbol(batch.shown[context_.shape.plane(at)][lane]);
      group.add(context_.mode, match(context_.mode, selector(rule), {symbol}));
    }
    return group.wild_multiplier;
  }

  StageContext context_;
  SymbolTable rule_bits_;  // by symbol: a bit for each rule that it matches
  std::vector<ClusterRule> rules_;
  int smallest_ = 5;
  bool wilds_multiply_;
};

}  // namespace

std::unique_ptr<RuleStage> make_cluster_stage(const StageContext& context, std::span<const RuleId> rules) {
  return std::make_unique<ClusterStage>(context, rules);
}

}  // namespace reelmath
