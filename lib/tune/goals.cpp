#include "tune/goals.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "par/top_award.hpp"
#include "solve/what_if.hpp"
#include "support/errors.hpp"
#include "support/share.hpp"
#include "support/text.hpp"

namespace reelmath::tune {

namespace {

using audit::FigureKind;

/// Held odds may grow or shrink by this factor, and by more where they were simulated.
constexpr double kHeldFactor = 1.05;

Figure odds_from(const Figure& chance) {
  Figure odds{1 / std::max(chance.value, 1 / kLongestOdds)};
  if (chance.value > 0 && chance.std_error) odds.std_error = odds.value * *chance.std_error / chance.value;
  if (const auto ends = as_count(chance).interval) odds.interval = {1 / ends->high, 1 / ends->low};
  return odds;
}

const ModeRow& row_of(const Result& result, const std::string& mode) {
  return *std::ranges::find(result.modes, mode, &ModeRow::name);
}

/// How often in a round the rules of other modes award the mode or, if none does, its spins.
double entries_to(const Game& game, const Result& means, const std::string& mode) {
  double entries = 0;
  for (const Prize& prize : game.prizes()) {
    if (!prize.award || game.mode(prize.mode).name == mode) continue;
    for (std::size_t i = 0; i < prize.award->values.size(); ++i) {
      if (game.mode(prize.award->values[i].mode).name == mode)
        entries += prize.award->weights.probability(i) * wins_per_round(game, means, prize.id).value;
    }
  }
  return entries > 0 ? entries : row_of(means, mode).spins_per_round.value;
}

bool follows_from_means(FigureKind figure) {
  return figure != FigureKind::kHitFrequency && figure != FigureKind::kStdDev && figure != FigureKind::kMaxWinOdds;
}

Goal holding(audit::Subject subject, const Figure& chance, const Settings& settings) {
  // Each design of a search plays a tenth of the rounds that these odds come from.
  constexpr double kMarginsAllowed = 4;
  const Figure odds = odds_from(chance);
  const double factor = kHeldFactor + kMarginsAllowed * odds.margin() / odds.value;
  return {std::move(subject), odds.value / factor, odds.value * factor, settings, true};
}

bool retriggers(const Prize& prize) {
  return prize.award && std::ranges::count(prize.award->values, prize.mode, &Grant::mode) > 0;
}

}  // namespace

std::string Goal::name() const {
  const std::string of_mode = subject.mode ? " of " + *subject.mode : "";
  switch (subject.figure) {
    case FigureKind::kRtp: return "RTP" + of_mode;
    case FigureKind::kHitFrequency: return "Hit frequency" + of_mode;
    case FigureKind::kStdDev: return "Standard deviation" + of_mode;
    case FigureKind::kEntryOdds: return "Entry odds" + of_mode;
    case FigureKind::kShare: return "Share" + of_mode;
    case FigureKind::kMaxWinOdds: return "Max win odds";
    case FigureKind::kCycle: return "Cycle" + of_mode;
    default:
      if (is_held) return "Retrigger odds" + of_mode;
      return fmt::format("{} of {}{}", subject.figure_name(), subject.rule_name(),
                         subject.mode ? " in " + *subject.mode : "");
  }
}

Figure Goal::figure(const Game& game, const Result& result, const Calculator& calculator) const {
  const FigureKind kind = subject.figure;
  if (subject.mode) {
    const ModeRow& row = row_of(result, *subject.mode);
    if (kind == FigureKind::kRtp) return row.rtp;
    if (kind == FigureKind::kEntryOdds) return odds_from(row.entry_probability);
    if (kind == FigureKind::kShare) return audit::share_of_return(result, row);
  } else {
    if (kind == FigureKind::kRtp) return result.rtp;
    if (kind == FigureKind::kHitFrequency) return result.hit_frequency;
    if (kind == FigureKind::kStdDev) return result.std_dev;
    if (kind == FigureKind::kMaxWinOdds) return odds_from(result.cap.value().probability);
  }
  const auto of_one_spin = [&](const Mode& mode) { return calculator.figures(one_spin(game, mode)); };
  const std::optional<Estimate> found = audit::figure_of(subject, game, result, of_one_spin);
  if (!found) throw InputError(fmt::format("this game has no one figure for the target {}", in_quotes(name())));
  const double error = found->is_exact() ? 0 : (found->high - found->low) / (2 * kZForVerdicts);
  return {subject.is_odds() ? std::min(found->value, kLongestOdds) : found->value,
          error > 0 || !result.is_exact() ? std::optional(std::min(error, kLongestOdds)) : std::nullopt};
}

double Goal::sketch(const Game& game, const Result& means) const {
  if (subject.figure == FigureKind::kEntryOdds) return odds_from({entries_to(game, means, subject.mode.value())}).value;
  if (follows_from_means(subject.figure)) return figure(game, means, Calculator()).value;
  if (subject.figure != FigureKind::kHitFrequency) return 1;
  double wins = 0;
  for (const RuleRow& row : means.rules)
    wins += row.mode == subject.mode.value_or(game.mode(game.start().mode).name) ? row.frequency.value : 0;
  return -std::expm1(-wins);
}

Verdict Goal::verdict(const Figure& found, bool is_exact) const {
  Verdict met = Estimate{found.value, found.range().low, found.range().high}.within(low, high);
  if (!is_exact && !found.std_error && met == true) met.reset();
  return is_held ? Verdict(met != false) : met;
}

Aim Goal::aim() const {
  const FigureKind kind = subject.figure;
  Aim aim{gauged(low), std::isfinite(high) ? gauged(high) : high, 0.01, is_rtp(), follows_from_means(kind)};
  if (low <= 0) aim.low = -HUGE_VAL;
  if (is_held) {
    aim.scale = 0.003;  // so that not even a target out of reach buys a change
  } else if (subject.is_odds()) {
    aim.scale = kind == FigureKind::kMaxWinOdds ? 0.3 : 0.03;
  } else if (kind != FigureKind::kRtp && kind != FigureKind::kHitFrequency && kind != FigureKind::kShare) {
    aim.scale = 0.03 * std::max(std::isfinite(high) ? high : low, 1 / kLongestOdds);
  }
  return aim;
}

std::vector<Goal> held_odds(const Settings& settings, const Result& result) {
  std::vector<Goal> goals;
  for (const ModeRow& row : result.modes) {
    if (row.entry_probability.value > 0 && row.entry_probability.value < 1 - 1e-9)
      goals.push_back(holding({FigureKind::kEntryOdds, row.name}, row.entry_probability, settings));
  }
  return goals;
}

std::vector<Goal> held_retriggers(const Settings& settings, const Game& game, const Result& result) {
  std::map<ModeId, const RuleRow*> commonest;
  for (const RuleRow& row : result.rules) {
    const Prize& prize = game.prizes()[row.prize];
    if (!retriggers(prize) || !game.can_reach(prize.mode) || row.frequency.value <= 0) continue;
    const RuleRow*& known = commonest[prize.mode];
    if (known == nullptr || row.frequency.value > known->frequency.value) known = &row;
  }
  std::vector<Goal> goals;
  goals.reserve(commonest.size());
  for (const auto& [mode, row] : commonest)
    goals.push_back(holding({FigureKind::kOneIn, row->mode, row->name, row->count}, row->frequency, settings));
  return goals;
}

Goal parse_goal(FigureKind kind, std::string_view range, std::string_view flag) {
  const bool is_share = kind != FigureKind::kStdDev && kind != FigureKind::kEntryOdds;
  const std::size_t dots = range.find("..");
  const bool has_ends = dots != std::string_view::npos && range != "..";
  // In "1..20", both ends have lost their % sign. In "0.2..30%", nothing says that one has not.
  const bool in_points = has_ends && parse_number(range.substr(dots + 2)) > 1;
  const bool is_chance = kind == FigureKind::kHitFrequency && range.find('%') == std::string_view::npos;
  const ShareScale unsettled = is_chance ? kChanceScale : kPointsScale;
  const ShareScale scale = in_points ? ShareScale{.largest_fraction = 0} : unsettled;
  const auto end = [&](std::string_view text, double open) -> std::optional<double> {
    if (text.empty()) return open;
    if (!is_share) return parse_number(text);
    require_one_reading(flag, text, scale);
    return parse_share(text, scale);
  };
  const auto low = has_ends ? end(range.substr(0, dots), 0) : std::nullopt;
  const auto high = has_ends ? end(range.substr(dots + 2), is_share ? 1 : HUGE_VAL) : std::nullopt;
  if (!low || !high || *low < 0 || (is_share && *high > 1)) {
    throw InputError(
        fmt::format("{} takes a range such as {}, not {}", flag, is_share ? "25%..30%" : "80..120", in_quotes(range)));
  }
  if (*low > *high)
    throw InputError(fmt::format("{}: the range {} is empty; put the lower end first", flag, in_quotes(range)));
  return {{kind}, *low, *high};
}

}  // namespace reelmath::tune
