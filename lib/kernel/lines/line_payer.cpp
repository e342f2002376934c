#include "kernel/lines/line_payer.hpp"

#include <algorithm>
#include <numeric>

namespace reelmath {
namespace {

constexpr double kLargestLineFactor = 0x1p24;

}  // namespace

LaneLine::LaneLine(const StageContext& context, LineId line) : id(line) {
  for (const Reel reel : context.mode.reels()) {
    const Position at{reel, context.mode.lines[line][reel]};
    planes[reel.value()] = context.shape.plane(at);
    if (context.shape.fits_bitboard()) cells.add(at);
  }
}

LinePayer::LinePayer(const StageContext& context, const std::vector<LineOutcome>& outcomes, Takes takes,
                     std::size_t first_count)
    : context_(context), takes_(takes), first_count_(first_count), codes_(outcomes.size()) {
  std::vector<std::size_t> order(outcomes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order.begin() + 1, order.end(), {}, [&](std::size_t i) {
    const LineCandidate& candidate = outcomes[i].first;
    return std::tuple(ticks_of(candidate), candidate.prize != nullptr ? -candidate.prize->rule.value() : 0,
                      candidate.prize != nullptr ? candidate.prize->count : 0);
  });
  for (const bool simple : {true, false}) {
    first_special_ = outcomes_.size();
    for (const std::size_t i : order) {
      if ((is_simple(outcomes[i].first) && is_simple(outcomes[i].second)) != simple) continue;
      codes_[i] = outcomes_.size();
      add_code(outcomes[i], simple);
    }
  }
  only_adds_ = context.factors.is_constant() && !context.mode.tumble && first_special_ == outcomes_.size();
}

std::int64_t LinePayer::ticks_of(const LineCandidate& candidate) const {
  return candidate.prize == nullptr
             ? 0
             : (candidate.wild_multiplier * context_.payer.terms(candidate.prize)->ticks).numerator();
}

bool LinePayer::is_simple(const LineCandidate& candidate) const {
  if (candidate.prize == nullptr) return true;
  const bool scales = context_.factors.is_constant() || !context_.game.rule_of(*candidate.prize).fixed;
  return takes_ != Takes::kVoided && scales && candidate.prize->pay.is_certain() && !candidate.prize->award &&
         ticks_of(candidate) >= context_.payer.terms(candidate.prize)->noted_below;
}

void LinePayer::add_code(const LineOutcome& outcome, bool simple) {
  const auto code = static_cast<std::uint32_t>(outcomes_.size());
  outcomes_.push_back(outcome);
  std::int64_t& ticks = ticks_.emplace_back();
  Bitboard& reels = reels_.emplace_back();
  for (const LineCandidate& candidate : {outcome.first, outcome.second}) {
    for (const Reel reel : context_.mode.reels()) {
      if (context_.shape.fits_bitboard() && (candidate.reels >> reel.value() & 1U) != 0)
        reels |= Bitboard::of_reel(reel);
    }
    if (!simple || candidate.prize == nullptr) continue;
    shares_.push_back({code, candidate.prize->id, ticks_of(candidate)});
    ticks = checked_add(ticks, ticks_of(candidate));
  }
}

bool LinePayer::may_overflow() const {
  const double boards = context_.mode.tumble ? limits::kEvaluations : 1;
  const double factor = context_.factors.largest_factor();
  const double on_line = static_cast<double>(std::ranges::max(ticks_)) * factor;
  return factor > kLargestLineFactor || on_line * context_.mode.lines.count() * boards > double{Payer::kRoomForLines};
}

void LinePayer::pay_special(Batch& batch, int lane, LineId line, const LineOutcome& outcome) const {
  int place = 2 * line.value();
  for (const LineCandidate& candidate : {outcome.first, outcome.second}) {
    if (candidate.prize != nullptr) {
      context_.payer.pay(batch, lane, *context_.payer.terms(candidate.prize), candidate.wild_multiplier, place);
    }
    ++place;
  }
}

void LinePayer::settle(Batch& batch) const {
  for (const Share& share : shares_) {
    const std::uint64_t hits = batch.line_hits[first_count_ + share.code];
    const Uint128 factors = only_adds_ ? hits : batch.line_factors[first_count_ + share.code];
    batch.prizes[share.prize].add(hits, factors * share.ticks);
  }
  std::fill_n(&batch.line_hits[first_count_], outcomes_.size(), 0);
  std::fill_n(&batch.line_factors[first_count_], outcomes_.size(), 0);
}

}  // namespace reelmath
