#include "kernel/features/factors.hpp"

namespace reelmath {
namespace {

/// Returns how many parts make 1.
std::int64_t take_in_parts(const std::vector<Fraction>& numbers, std::vector<std::int64_t>& wholes) {
  const std::int64_t parts = common_denominator(numbers);
  for (const Fraction number : numbers) wholes.push_back((number * parts).numerator());
  return parts;
}

}  // namespace

WholeFactors::WholeFactors(const Mode& mode, std::int64_t scale)
    : by_logic(mode.hooks.uses().has(logic::Use::kWritesMultiplier)) {
  if (mode.meter) {
    meter_parts = bytecode::meter_parts(*mode.meter);
    meter_start = (mode.meter->start * meter_parts).numerator();
  }
  board_parts = checked_multiply(take_in_parts(mode.multiplier.values, drawn), meter_parts);
  parts = checked_multiply(take_in_parts(mode.tumble.value_or(Tumble()).multipliers, tumble), board_parts);
  if (by_logic) parts = checked_multiply(parts, scale);
  varies = drawn.size() > 1 || tumble.size() > 1 || mode.meter || by_logic;
}

}  // namespace reelmath
