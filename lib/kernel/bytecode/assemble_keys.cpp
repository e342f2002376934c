// The keys that give a feature memory: `meter`, `sticky`, `reset_spins` and `max_spins`. They draw nothing, so as
// instructions beside the hooks they keep every seed's rounds.

#include "kernel/bytecode/assembler.hpp"

namespace reelmath::bytecode {

std::int64_t meter_parts(const Meter& meter) {
  return common_denominator({meter.start, meter.step, meter.max.value_or(1)});
}

void Assembler::keys_before_hook() {
  // A win of no cells grows the meter too.
  if (hook_ == logic::Hook::kPaid) grow_meter(Meter::Growth::kPerWin, kHasWon);
  if (hook_ != logic::Hook::kSpinEnd) return;
  grow_meter(Meter::Growth::kPerSpin, raw(1));
  hold_and_extend();
}

void Assembler::keys_after_hook() {
  const std::optional<Meter>& meter = game_.mode(mode_).meter;
  if (hook_ == logic::Hook::kSpinEnd) limit_spins();
  if (hook_ != logic::Hook::kBoard || !meter || meter->growth != Meter::Growth::kPerSymbol) return;
  Jumps later_boards;
  jump(later_boards, Code::kJumpUnlessZero, kTumbles);
  grow_meter(Meter::Growth::kPerSymbol, unscaled(compute(Code::kCount, showing(meter->of))));
  land(later_boards);
}

void Assembler::grow_meter(Meter::Growth growth, Register times) {
  const std::optional<Meter>& meter = game_.mode(mode_).meter;
  if (!meter || meter->growth != growth) return;
  const auto in_parts = [&](Fraction number) { return raw((number * meter_parts(*meter)).numerator()); };
  emit(Code::kAdd, kMeter, kMeter,
       meter->step == Fraction(1, meter_parts(*meter)) ? times : compute(Code::kTimes, times, in_parts(meter->step)));
  if (meter->max) emit(Code::kMin, kMeter, kMeter, in_parts(*meter->max));
}

/// Step 7. A reset comes before the spin's own awards.
void Assembler::hold_and_extend() {
  const Mode& mode = game_.mode(mode_);
  if (!mode.sticky.empty()) emit(Code::kUnion, kHeld, kHeld, showing(mode.sticky));
  if (mode.reset_spins) {
    Jumps nothing_new;
    jump(nothing_new, Code::kJumpIfZero, compute(Code::kDifference, kHeld, kHeldBefore));
    emit(Code::kMove, kSpinsLeft, raw(*mode.reset_spins));
    land(nothing_new);
  }
  const auto adds_spins = [&](const Prize& prize) {
    return prize.mode == mode_ && prize.award && std::ranges::count(prize.award->values, mode_, &Grant::mode) > 0;
  };
  if (std::ranges::none_of(game_.prizes(), adds_spins)) return;
  // As `add_spins` does.
  Jumps no_award;
  jump(no_award, Code::kJumpIfZero, kOwnSpins);
  emit(Code::kMax, kSpinsLeft, kSpinsLeft,
       compute(Code::kMin, compute(Code::kAdd, kSpinsLeft, kOwnSpins), raw(2 * limits::kSpinsInRound)));
  emit(Code::kMove, kOwnSpins, raw(0));
  land(no_award);
}

/// Step 8.
void Assembler::limit_spins() {
  const Mode& mode = game_.mode(mode_);
  const auto end_unless = [&](Code goes_on, Register a, Register b) {
    Jumps past;
    jump(past, goes_on, a, b);
    emit(Code::kMove, kSpinsLeft, raw(0));
    land(past);
  };
  if (mode.reset_spins) end_unless(Code::kJumpUnlessEqual, kHeld, kWindow);
  if (mode.max_spins) end_unless(Code::kJumpIfLess, kSpinsPlayed, raw(*mode.max_spins));
}

}  // namespace reelmath::bytecode
