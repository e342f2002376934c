#include "kernel/rule_stage.hpp"

namespace reelmath {
namespace {

class ScatterStage final : public RuleStage {
 public:
  ScatterStage(const StageContext& context, RuleId id, const Rule& rule)
      : context_(context),
        rule_(id),
        waits_(context.mode.tumble && rule.timing == Timing::kAfterTumbles),
        removes_(context.mode.tumble && !waits_),
        counter_(context.shape, rule.selector, rule.counting, [this](int count) { return prize(count) != nullptr; }) {}

  void run(Batch& batch) const override {
    const auto [count, lanes] = counter_.run(batch);
    for (const int lane : lanes) {
      if (waits_ && batch.removed[lane] != 0) continue;
      context_.payer.pay(batch, lane, *prize(count[lane]), 1, 0);
      if (removes_) batch.removed[lane] |= counter_.cells(batch, lane);
    }
  }

 private:
  const Prize* prize(int count) const { return context_.game.prize(context_.mode_id, rule_, count); }

  StageContext context_;
  RuleId rule_;
  bool waits_;  // for a board on which nothing else wins
  bool removes_;
  LaneCounter counter_;
};

}  // namespace

std::unique_ptr<RuleStage> make_scatter_stage(const StageContext& context, RuleId rule) {
  return std::make_unique<ScatterStage>(context, rule, context.mode.rules[rule]);
}

}  // namespace reelmath
