#include "audit/sample_tests.hpp"

#include <cmath>

#include "audit/statistics.hpp"
#include "audit/top_award.hpp"

namespace reelmath::audit {
namespace {

/// From this many independent events on, a count is as good as normal.
constexpr double kManyEvents = 2000;

/// Wins come in clumps: several lines of one board, or one held board over a feature's spins. A common row's own
/// error allows for that. A rare row's is unreliable, so it is counted in clumps of the largest likely size.
double count_p_value(double observed, double expected, double std_error, double likely_clump) {
  const double clump = std::max(likely_clump, observed > 0 ? std_error * std_error / observed : 0);
  if (std::min(observed, expected) / clump >= kManyEvents && std_error > 0)
    return normal_p_value((observed - expected) / std_error);
  return poisson_p_value(observed / clump, expected / clump);
}

}  // namespace

FieldTest test_field_data(const Result& result, double observed, std::uint64_t rounds, double confidence) {
  const double error =
      std::hypot(result.std_dev.value / std::sqrt(static_cast<double>(rounds)), result.rtp.std_error.value_or(0));
  const double margin = z_for(confidence) * error;
  const double gap = observed - result.rtp.value;
  const double z = std::abs(gap) < 1e-12 ? 0 : gap / error;
  return {observed, rounds,           confidence, result.rtp, result.rtp.value - margin, result.rtp.value + margin,
          z,        normal_p_value(z)};
}

CrossCheck cross_check(const Game& game, const Result& exact, const Result& simulated) {
  const auto rounds = static_cast<double>(simulated.sampling->rounds);
  CrossCheck check{simulated.sampling->rounds, simulated.sampling->seed, exact.rtp.value, simulated.rtp};
  const auto add = [&](CrossCheck::Row row, double chance, const Figure& seen, double trials, double clump) {
    row.expected = chance * trials;
    row.observed = std::round(seen.value * trials);
    row.p_value = count_p_value(row.observed, row.expected, seen.std_error.value_or(0) * trials, clump);
    check.rows.push_back(std::move(row));
  };
  add({"", "Rounds with a win"}, exact.hit_frequency.value, simulated.hit_frequency, rounds, 1);
  for (const RuleRow& row : exact.rules) {
    const Prize& prize = game.prizes()[row.prize];
    const Mode& mode = game.mode(prize.mode);
    const ModeRow& figures = exact.modes[prize.mode.value()];
    if (figures.spins_per_round.value == 0) continue;
    double clump = game.rule_of(prize).is_on_lines() ? std::max(1, mode.lines.count()) : 1;
    if (!mode.sticky.empty()) clump *= figures.spins_per_round.value / figures.entry_probability.value;
    add({row.mode, row_name(row)}, row.frequency.value, simulated.rules[row.prize.value()].frequency,
        rounds * simulated.modes[prize.mode.value()].spins_per_round.value, clump);
  }
  for (std::size_t i = 0; i < exact.modes.size(); ++i) {
    if (ModeId(i) == game.start().mode) continue;
    add({exact.modes[i].name, "Rounds that enter"}, exact.modes[i].entry_probability.value,
        simulated.modes[i].entry_probability, rounds, 1);
  }
  return check;
}

}  // namespace reelmath::audit
