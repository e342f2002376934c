#include "audit/claim.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <cmath>

#include "par/top_award.hpp"
#include "support/text.hpp"

namespace reelmath::audit {
namespace {

const ModeRow* mode_row(const Subject& subject, const Result& result) {
  const auto found = std::ranges::find(result.modes, subject.mode.value_or("base"), &ModeRow::name);
  return found == result.modes.end() ? nullptr : &*found;
}

/// A cycle or a count of hits, to its last digit.
std::optional<std::string> exact_digits(const Subject& subject, const Result& result) {
  const ModeRow* mode = mode_row(subject, result);
  if (subject.figure == FigureKind::kCycle) return subject.mode && mode != nullptr ? mode->cycle : result.cycle;
  if (subject.figure != FigureKind::kHits) return std::nullopt;
  mpz_class hits;
  for (const RuleRow& row : result.rules) {
    if (!subject.covers(row)) continue;
    if (!row.hits) return std::nullopt;
    hits += mpz_class(*row.hits, 10);
  }
  return hits.get_str();
}

std::optional<Estimate> rule_figure(const Subject& subject, const Game& game, const Result& result,
                                    const ModeRow& mode) {
  Estimate frequency;
  Estimate rtp;
  for (const RuleRow& row : result.rules) {
    if (!subject.covers(row)) continue;
    if (subject.figure == FigureKind::kPay && row.by_logic) return std::nullopt;
    if (subject.figure == FigureKind::kPay) return Estimate::exactly(row.pay.to_double());
    Estimate rate = estimate_rate(row.frequency, result, mode.spins_per_round.value);
    if (result.is_exact() && is_too_rare_to_measure(game, result, game.prizes()[row.prize]))
      rate.high = result.left_out / mode.spins_per_round.value;
    Estimate share = row.pay == 0 && !row.by_logic ? Estimate() : Estimate::of(row.rtp, result.is_exact());
    if (rate.value > 0) share.high = std::max(share.high, share.value * (rate.high / rate.value));
    frequency = frequency + rate;
    rtp = rtp + share;
  }
  if (subject.figure == FigureKind::kHits) {
    const std::optional<double> cycle = parse_number(mode.cycle.value_or(""));
    return cycle ? std::optional(frequency * *cycle) : std::nullopt;
  }
  if (subject.figure == FigureKind::kOneIn) return frequency.inverse();
  return subject.figure == FigureKind::kReturn ? rtp : frequency;
}

std::optional<Estimate> max_win_odds(const Result& result) {
  if (!result.cap) return std::nullopt;
  Estimate chance = estimate_rate(result.cap->probability, result);
  chance.high = std::max(chance.high, result.cap->rarer_than);
  return chance.inverse();
}

/// A percentage under odds, like "1 in N" under any other figure, is the inverse of that figure.
bool is_inverted(const Claim& claim) { return claim.subject.is_odds() ? claim.value.percent : claim.value.one_in; }

Interval printed_range(const Claim& claim) {
  const PrintedNumber& value = claim.value;
  return claim.range.value_or(Interval{value.number - value.unit / 2, value.number + value.unit / 2});
}

/// A range would take in the figures of many mistakes, so none is looked for.
std::string why_outside(const Claim& claim, double printed) {
  const Interval range = printed_range(claim);
  if (!claim.value.percent && printed < 2 && range.low > 2 && range.contains(100 * printed))
    return "These are percentages given for fractions: the % sign is missing.";
  return printed < range.low ? "The figure lies below the range." : "The figure lies above the range.";
}

std::string why_no_figure(FigureKind figure) {
  if (figure == FigureKind::kPay) return "A pay of logic has no one amount.";
  const bool needs_cycle = figure == FigureKind::kCycle || figure == FigureKind::kHits;
  return needs_cycle ? "This mode has no single cycle to count." : "This mode's spins differ from one another.";
}

std::optional<Estimate> mode_figure(const Subject& subject, const Game& game, const Result& result,
                                    const SpinFigures& spin_figures) {
  const ModeRow& row = *mode_row(subject, result);
  if (subject.figure == FigureKind::kRtp) return Estimate::of(row.rtp, result.is_exact());
  if (subject.figure == FigureKind::kEntryOdds) return estimate_rate(row.entry_probability, result).inverse();
  if (subject.figure == FigureKind::kShare) {
    const bool is_solved = std::ranges::all_of(result.modes, [](const ModeRow& each) { return each.rtp.is_solved; });
    return Estimate::of(share_of_return(result, row), result.is_exact() || is_solved);
  }
  const Mode& mode = game.mode(ModeId(&row - result.modes.data()));
  // A meter changes the size of a spin's wins, and not their chance.
  const Effects handled = kOfOneSpin | kSpinCounts | (subject.figure == FigureKind::kStdDev ? Effects() : kMeters);
  if (!effects_of(mode).within(handled)) return std::nullopt;
  const Result spin = spin_figures(mode);
  if (subject.figure == FigureKind::kStdDev) return Estimate::of(spin.std_dev, spin.is_exact());
  return estimate_rate(spin.base_hit_frequency, spin);
}

}  // namespace

Estimate Claim::as_printed(const Estimate& figure) const {
  return (is_inverted(*this) ? figure.inverse() : figure) * (value.percent ? 100 : 1);
}

Verdict Claim::agrees_with(const Estimate& printed) const {
  return printed.within(printed_range(*this).low, printed_range(*this).high);
}

Interval Claim::allowed() const {
  const double low = std::max(0.0, printed_range(*this).low) / (value.percent ? 100 : 1);
  const double high = printed_range(*this).high / (value.percent ? 100 : 1);
  return is_inverted(*this) ? Interval{1 / high, 1 / low} : Interval{low, high};
}

Figure share_of_return(const Result& result, const ModeRow& mode) {
  Figure rest;
  for (const ModeRow& each : result.modes) {
    if (&each != &mode) rest = rest + each.rtp;
  }
  const double sum = mode.rtp.value + rest.value;
  if (sum <= 0) return {};
  // To first order, the share moves as this combination of the two does.
  const Figure error = mode.rtp * (rest.value / sum / sum) - rest * (mode.rtp.value / sum / sum);
  return error + -error.value + mode.rtp.value / sum;
}

std::optional<Estimate> figure_of(const Subject& subject, const Game& game, const Result& result,
                                  const SpinFigures& spin_figures) {
  const ModeRow* mode = mode_row(subject, result);
  if (mode == nullptr) return std::nullopt;
  if (const auto number = parse_number(exact_digits(subject, result).value_or(""))) return Estimate::exactly(*number);
  if (subject.figure == FigureKind::kCycle) return std::nullopt;
  if (subject.figure == FigureKind::kMaxWinOdds) return max_win_odds(result);
  if (subject.is_about_rule()) return rule_figure(subject, game, result, *mode);
  if (subject.mode) return mode_figure(subject, game, result, spin_figures);
  if (subject.figure == FigureKind::kHitFrequency) return estimate_rate(result.hit_frequency, result);
  return Estimate::of(subject.figure == FigureKind::kRtp ? result.rtp : result.std_dev, result.is_exact());
}

CheckedClaim check_claim(const Claim& claim, FigureCache& cache) {
  const Game game = cache.game(claim.choice);
  const Result& result = cache.figures(game);
  FigureCache::Part source;
  const auto spin_figures = [&](const Mode& mode) {
    source.one_spin_of = mode.name;
    return cache.figures(game, source);
  };
  CheckedClaim checked{claim, figure_of(claim.subject, game, result, spin_figures)};
  if (!checked.actual) {
    checked.hint = why_no_figure(claim.subject.figure);
    return checked;
  }
  const Estimate printed = claim.as_printed(*checked.actual);
  checked.ok = claim.agrees_with(printed);
  checked.actual_text = claim.value.print(printed.value, 2);
  if (const auto digits = exact_digits(claim.subject, result)) {
    checked.actual_text = with_separators(*digits);
    if (!claim.range && claim.value.digits.find_first_of(".eE") == std::string::npos)
      checked.ok = claim.value.digits == *digits;
  }
  if (!printed.is_exact()) {
    checked.actual_text = (result.is_exact() && !source.one_spin_of ? "" : "simulated ") +
                          claim.value.print(printed.low, 2) +
                          (std::isfinite(printed.high) ? " to " + claim.value.print(printed.high, 2) : " or more");
  }
  if (!checked.ok) {
    checked.hint = claim.range ? "The figure may lie on either side of an end of this range."
                               : "The figures allow this value but cannot confirm all its digits.";
    cache.want_more_rounds(game, source);
  }
  if (checked.ok == false)
    checked.hint = claim.range ? why_outside(claim, printed.value) : likely_cause(claim, *checked.actual, cache);
  return checked;
}

}  // namespace reelmath::audit
