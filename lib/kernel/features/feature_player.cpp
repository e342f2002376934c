#include <algorithm>
#include <bit>
#include <cstring>
#include <deque>
#include <numeric>

#include "kernel/features/feature_kernel.hpp"
#include "kernel/features/landings.hpp"
#include "kernel/lanes/later_draws.hpp"
#include "kernel/lanes/read_ahead.hpp"
#include "kernel/lanes/targets.hpp"
#include "logic/arithmetic.hpp"
#include "logic/limits.hpp"
#include "machine/counter.hpp"
#include "rules/boosts.hpp"
#include "rules/hooks/choice_view.hpp"
#include "rules/line_rules.hpp"
#include "rules/scatter_rules.hpp"
#include "rules/ways_rules.hpp"
#include "support/errors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/features/feature_player.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace reelmath::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Each part builds on those before it.
// clang-format off
#include "kernel/vector/basics.inc"
#include "kernel/vector/lists.inc"
#include "kernel/vector/pages.inc"
#include "kernel/vector/seeds.inc"
#include "kernel/features/packed.inc"
#include "kernel/features/vector/numbers.inc"
#include "kernel/features/vector/cells.inc"
#include "kernel/features/vector/falls.inc"
#include "kernel/features/vector/tickets.inc"
#include "kernel/features/columns.inc"
#include "kernel/features/bank.inc"
#include "kernel/features/seat/seat.inc"
#include "kernel/features/seat/board.inc"
#include "kernel/features/seat/tumbles.inc"
#include "kernel/features/seat/wins.inc"
#include "kernel/features/seat/lines.inc"
#include "kernel/features/seat/memory.inc"
#include "kernel/features/seat/instructions.inc"
#include "kernel/features/hooks.inc"
#include "kernel/features/signs.inc"
#include "kernel/features/evaluation.inc"
#include "kernel/features/chance.inc"
#include "kernel/features/keyed_landing.inc"
#include "kernel/features/reels.inc"
#include "kernel/features/spins.inc"
#include "kernel/features/side_by_side.inc"
#include "kernel/features/player.inc"
// clang-format on

}  // namespace

std::unique_ptr<FeaturePlayer> new_feature_player(const FeatureKernel& kernel, Batch& batch, Ledger& ledger) {
  return std::make_unique<Player>(kernel, batch, ledger);
}

}  // namespace reelmath::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace reelmath {

std::unique_ptr<FeaturePlayer> make_feature_player(const FeatureKernel& kernel, Batch& batch, Ledger& ledger) {
#if HWY_TARGETS & HWY_AVX3_DL & ~HWY_STATIC_TARGET
  if (batch.ops.target == HWY_AVX3_DL) return N_AVX3_DL::new_feature_player(kernel, batch, ledger);
#endif
#if HWY_TARGETS & HWY_AVX2 & ~HWY_STATIC_TARGET
  if (batch.ops.target == HWY_AVX2) return N_AVX2::new_feature_player(kernel, batch, ledger);
#endif
  return HWY_STATIC_DISPATCH(new_feature_player)(kernel, batch, ledger);
}

}  // namespace reelmath

#endif
