#include "audit/legal_limits.hpp"

#include <cmath>

#include "audit/top_award.hpp"

namespace reelmath::audit {
namespace {

/// One way to bet on one variant, with the figures that limits are about.
struct Wager {
  GameChoice choice;
  Fraction cost;
  Estimate rtp;
  std::optional<Estimate> top_award_odds;

  /// Whether a player gets here from `other` by raising the bet.
  bool raises(const Wager& other) const {
    const Settings& low = other.choice.settings;
    const Settings& high = choice.settings;
    return choice.variant == other.choice.variant && cost > other.cost && high.lines >= low.lines &&
           high.coins >= low.coins;
  }
};

Wager wager_of(const GameChoice& choice, FigureCache& cache) {
  const Game game = cache.game(choice);
  const Result& result = cache.figures(game);
  Wager wager{{choice.variant, game.settings()}, game.cost(), Estimate::of(result.rtp, result.is_exact())};
  if (const auto top = top_award(game, result)) {
    Figure chance = top->per_round;
    if (result.sampling && !chance.std_error) chance.std_error = 0;
    wager.top_award_odds = estimate_rate(chance, result).inverse() + Estimate::exactly(-1);
  }
  return wager;
}

std::vector<Wager> all_wagers(FigureCache& cache) {
  std::vector<Wager> wagers;
  for (const std::optional<std::string>& variant : versions_of(cache.machine({}))) {
    const Machine& machine = cache.machine(variant);
    std::vector<std::optional<int>> line_choices(machine.line_choices.begin(), machine.line_choices.end());
    if (line_choices.empty()) line_choices.emplace_back();
    // Where every pay is in proportion to the coins, one coin stands for all.
    const int most_coins = coins_matter(machine) ? machine.max_coins : 1;
    for (const std::optional<std::string>& bet : bets_of(machine)) {
      for (const std::optional<int>& lines : line_choices) {
        for (int coins = 1; coins <= most_coins; ++coins)
          wagers.push_back(wager_of({variant, {lines, coins, bet}}, cache));
      }
    }
  }
  return wagers;
}

/// The most by which the RTP is below that of a smaller bet.
std::optional<Estimate> rtp_drop(const Wager& wager, const std::vector<Wager>& wagers) {
  Estimate drop;
  for (const Wager& smaller : wagers) {
    if (!wager.raises(smaller)) continue;
    const auto gap = [](double from, double to) { return from - to > 1e-13 ? from - to : 0; };
    drop = {std::max(drop.value, gap(smaller.rtp.value, wager.rtp.value)),
            std::max(drop.low, gap(smaller.rtp.low, wager.rtp.high)),
            std::max(drop.high, gap(smaller.rtp.high, wager.rtp.low))};
  }
  return drop;
}

std::optional<Estimate> limited_figure(const LegalLimit& limit, const Wager& wager, const std::vector<Wager>& wagers) {
  if (limit.kind == LegalLimit::Kind::kMaxTopAwardOdds) return wager.top_award_odds;
  return limit.kind == LegalLimit::Kind::kMaxRtpDrop ? rtp_drop(wager, wagers) : wager.rtp;
}

Verdict meets(const LegalLimit& limit, const Estimate& figure) {
  if (limit.kind == LegalLimit::Kind::kMinRtp) return figure.within(limit.bound, HUGE_VAL);
  if (limit.kind != LegalLimit::Kind::kRtpUnder) return figure.within(-HUGE_VAL, limit.bound);
  const Verdict reaches = figure.within(limit.bound, HUGE_VAL);
  return reaches ? Verdict(!*reaches) : std::nullopt;
}

CheckedLimit check_limit(const LegalLimit& limit, const std::vector<Wager>& wagers) {
  const auto badness = [&](const Verdict& verdict, const Estimate& figure) {
    return std::tuple(verdict == false, !verdict,
                      limit.kind == LegalLimit::Kind::kMinRtp ? -figure.value : figure.value);
  };
  CheckedLimit checked{limit};
  for (const Wager& wager : wagers) {
    const std::optional<Estimate> figure = limited_figure(limit, wager, wagers);
    if (!figure) continue;
    const Verdict verdict = meets(limit, *figure);
    ++checked.tested;
    checked.failed += verdict == false;
    if (checked.actual && badness(verdict, *figure) <= badness(checked.ok, *checked.actual)) continue;
    checked.actual = figure;
    checked.worst = wager.choice;
    checked.ok = verdict;
  }
  return checked;
}

}  // namespace

std::vector<CheckedLimit> check_limits(const std::vector<LegalLimit>& limits, FigureCache& cache) {
  std::vector<CheckedLimit> checked;
  const std::vector<Wager> wagers = limits.empty() ? std::vector<Wager>() : all_wagers(cache);
  checked.reserve(limits.size());
  for (const LegalLimit& limit : limits) checked.push_back(check_limit(limit, wagers));
  return checked;
}

}  // namespace reelmath::audit
