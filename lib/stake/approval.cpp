#include "stake/approval.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "document/value.hpp"
#include "stake/max_win.hpp"
#include "support/text.hpp"

namespace reelmath::stake {
namespace {

using enum Requirement::Outcome;

/// Whole weights leave a figure that is on its limit this far from it.
constexpr double kSlack = 1e-8;

Requirement::Outcome must(bool holds) { return holds ? kMet : kNotMet; }
std::string times_bet(Cents payout) { return amount(in_bets(payout)).text + " times the bet"; }
std::string odds_text(double chance) { return "1 in " + fixed(1 / chance, chance < 0.001 ? 0 : 2).text; }

/// A table pays a simulated machine's estimate, which leaves out any rare win that the search has missed.
Requirement rtp_in_range(const PublishedMode& mode) {
  const auto is_allowed = [](double rtp) { return rtp >= 0.9 - kSlack && rtp <= 0.98 + kSlack; };
  Requirement rule{mode.name, "RTP from 90% to 98%", percent(mode.rtp()).text, must(is_allowed(mode.rtp()))};
  const auto [low, high] = mode.figures.rtp.range();
  if (rule.outcome == kMet && !(is_allowed(low) && is_allowed(high))) rule.outcome = kUndecided;
  if (rule.outcome == kUndecided || is_allowed(low) || is_allowed(high)) {
    rule.remedy =
        fmt::format("The table pays an estimate, and the machine may return {} to {}: give a longer --search.",
                    percent(low).text, percent(high).text);
  } else {
    rule.remedy =
        mode.game.settings().bet ? "Change the bet's cost, or what it starts." : "Tune the machine with tune --rtp.";
  }
  return rule;
}

Requirement rtp_near_base(const PublishedMode& mode, const PublishedMode& base) {
  const double gap = mode.rtp() - base.rtp();
  const double cost = (mode.game.cost() / mode.game.bet()).to_double() * mode.rtp() / base.rtp();
  const bool is_in_doubt = std::abs(gap) - 0.005 < (mode.figures.rtp - base.figures.rtp).margin();
  return {mode.name, "RTP within 0.5 points of " + base.name, fmt::format("{:+.3f} points", 100 * gap),
          must(std::abs(gap) <= 0.005 + kSlack),
          is_in_doubt ? "The simulation's error is larger than the miss: give a longer --search."
                      : fmt::format("At a cost of {} it would pay the same.", fixed(cost, cost < 10 ? 3 : 2).text)};
}

/// The largest start of a band that rounds reach often enough.
Cents reachable_cap(const Odds& odds) {
  std::size_t band = odds.bands.size() - 1;
  for (double from_here = odds.by_band[band]; band > 1 && from_here < 2 * kRarestMaxWin;)
    from_here += odds.by_band[--band];
  return odds.bands.start(band);
}

Requirement max_win_is_won(const PublishedMode& mode) {
  Requirement rule{mode.name, "Max win at least 1 in 10,000,000"};
  const std::string lower =
      fmt::format("A max_win of {} would be reached often enough", amount(in_bets(reachable_cap(mode.odds))).text);
  if (mode.largest() < mode.cap) {
    rule.found = "no round that wins " + times_bet(*mode.cap) + " was found";
    rule.outcome = kNotMet;
    rule.remedy = lower + ".";
    return rule;
  }
  const double chance = mode.chance_of_largest();
  rule.found = times_bet(mode.largest()) + ", " + odds_text(chance);
  rule.outcome = must(chance >= kRarestMaxWin * (1 - 1e-6));
  const bool is_in_doubt = !mode.figures.is_exact() && static_cast<double>(mode.searched) * kRarestMaxWin < 3;
  rule.remedy = lower + (is_in_doubt ? ", and a longer --search may show better odds" : "") +
                ". Or give --max-win-odds 10M, to have the table pay it more often than the machine does.";
  return rule;
}

void add_advice(const PublishedMode& mode, std::vector<Requirement>& all) {
  constexpr std::size_t kFewestBooks = 100'000;
  if (mode.books.size() < kFewestBooks) {
    all.push_back({mode.name, "100,000 books or more", with_separators(mode.books.size()), kAdvised});
  }
  if (const double hits = mode.hit_frequency(); hits < 0.05)
    all.push_back({mode.name, "A win at least 1 in 20", odds_text(hits), kAdvised});
  const auto unpaid = static_cast<std::size_t>(std::ranges::count(mode.books, 0, &Book::payout));
  if (10 * unpaid >= 9 * mode.books.size())
    all.push_back({mode.name, "Under 90% of books without a win", with_separators(unpaid), kAdvised});
}

}  // namespace

std::vector<Requirement> requirements_of(const std::vector<PublishedMode>& modes) {
  std::vector<Requirement> all;
  for (const PublishedMode& mode : modes) {
    all.push_back(rtp_in_range(mode));
    if (&mode != modes.data()) all.push_back(rtp_near_base(mode, modes.front()));
    all.push_back(max_win_is_won(mode));
    add_advice(mode, all);
  }
  return all;
}

bool are_met(const std::vector<Requirement>& requirements) {
  return std::ranges::none_of(requirements, &Requirement::stands_in_the_way);
}

}  // namespace reelmath::stake
