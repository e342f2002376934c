#include "kernel/lanes/lane_ops.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "kernel/lanes/read_ahead.hpp"
#include "kernel/lanes/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/lanes/lane_ops.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace reelmath::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

#include "kernel/vector/basics.inc"
#include "kernel/vector/lists.inc"
#include "kernel/vector/pages.inc"
#include "kernel/vector/seeds.inc"

// These parts build on those above.
#include "kernel/vector/boards.inc"
#include "kernel/vector/codes.inc"
#include "kernel/vector/floods.inc"
#include "kernel/vector/lookups.inc"
#include "kernel/vector/pays.inc"
#include "kernel/vector/runs.inc"
#include "kernel/vector/selection.inc"
#include "kernel/vector/tickets.inc"
#include "kernel/vector/windows.inc"

const LaneOps* lane_ops() {
  static constexpr LaneOps kOps{.name = HWY_TARGET == HWY_AVX3_DL ? "avx512"
                                        : HWY_TARGET == HWY_AVX2  ? "avx2"
                                                                  : "portable",
                                .target = HWY_TARGET,
                                .draw_tickets = draw_tickets,
                                .draw_lone_tickets = draw_lone_tickets,
                                .split_words = split_words,
                                .look_up_window = look_up_window,
                                .map = map,
                                .sum = sum,
                                .read_run = read_run,
                                .pack_bits = pack_bits,
                                .spread = spread,
                                .pair = pair,
                                .join_rows = join_rows,
                                .add_common_bits = add_common_bits,
                                .copy_where = copy_where,
                                .count_reel = count_reel,
                                .select = select,
                                .select_values = select_values,
                                .deal = deal,
                                .compact = compact,
                                .fall = fall,
                                .transpose_bits = transpose_bits,
                                .find_clusters = find_clusters,
                                .take_clusters = take_clusters,
                                .copy_nonzero = copy_nonzero,
                                .run_marks = kRunMarks,
                                .read_runs = read_runs,
                                .add_pays = add_pays,
                                .settle_pays = settle_pays,
                                .queue_codes = queue_codes,
                                .count_codes = count_codes};
  return &kOps;
}

}  // namespace reelmath::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace reelmath {

std::vector<const LaneOps*> available_lane_ops() {
  std::vector<const LaneOps*> available;
  [[maybe_unused]] const std::int64_t supported = hwy::SupportedTargets();
#if HWY_TARGETS & HWY_AVX3_DL & ~HWY_STATIC_TARGET
  if ((supported & HWY_AVX3_DL) != 0) available.push_back(N_AVX3_DL::lane_ops());
#endif
#if HWY_TARGETS & HWY_AVX2 & ~HWY_STATIC_TARGET
  if ((supported & HWY_AVX2) != 0) available.push_back(N_AVX2::lane_ops());
#endif
  available.push_back(HWY_STATIC_DISPATCH(lane_ops)());
  return available;
}

}  // namespace reelmath
#endif
