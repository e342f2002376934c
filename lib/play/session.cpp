#include "play/session.hpp"

#include <utility>

#include "exact/analyze.hpp"
#include "report/wording.hpp"
#include "support/errors.hpp"

namespace reelmath::play {

Session::Session(Machine machine, const SessionOptions& options)
    : machine_(std::move(machine)),
      options_(options),
      game_(machine_, options.settings),
      replay_(game_, options.seed, options.first_round),
      starting_credits_(options.credits.value_or(std::max<Fraction>(game_.cost(), 1) * 100)) {
  require_finite_rounds(game_);
  // A staging that no board fits is an error now, and not at the first spin.
  if (!options.staging.empty()) Replay(game_, options.seed, options.first_round).next(options.staging);
  restart();
  if (is_over()) {
    throw InputError(report::describe_credits(credits_) + " cannot pay for a round: the smallest bet is " +
                     report::describe_credits(game_.cost()));
  }
}

Round Session::start_round() {
  const Staging staging = std::exchange(options_.staging, {});
  Round round = staging.empty() ? replay_.next() : replay_.next(staging);
  credits_ = credits_ - game_.cost();
  owed_ = game_.to_fraction(round.win);
  return round;
}

void Session::settle() {
  if (!owed_) return;
  const Fraction win = *std::exchange(owed_, std::nullopt);
  credits_ += win;
  ++ledger_.rounds;
  ledger_.hits += win > 0;
  ledger_.staked += game_.cost();
  ledger_.won += win;
  ledger_.best_win = std::max(ledger_.best_win, win);
  record_credits();
  if (credits_ < game_.cost()) choose_at_most(settings_);
}

void Session::restart() {
  credits_ = starting_credits_;
  ledger_ = {.credits = {credits_.to_double()}};
  choose_at_most(options_.settings);
}

void Session::bet_one() {
  Settings settings = settings_;
  settings.coins = settings.coins % machine_.max_coins + 1;
  if (try_settings(settings)) return;
  settings.coins = 1;
  try_settings(settings);
}

void Session::next_lines() {
  const std::vector<int>& choices = machine_.line_choices;
  if (choices.empty()) return;
  Settings settings = settings_;
  const auto next = std::ranges::upper_bound(choices, *game_.settings().lines);
  settings.lines = next == choices.end() ? choices.front() : *next;
  if (try_settings(settings)) return;
  settings.lines = choices.front();
  try_settings(settings);
}

void Session::next_bet() {
  Settings settings = settings_;
  bool past_current = !settings_.bet;
  for (const Bet& bet : machine_.bets) {
    settings.bet = bet.name;
    if (past_current && try_settings(settings)) return;
    past_current = past_current || bet.name == settings_.bet;
  }
  settings.bet.reset();
  try_settings(settings);
}

void Session::bet_max() { choose_at_most({.coins = machine_.max_coins, .bet = settings_.bet}); }

bool Session::try_settings(const Settings& settings) {
  Game game(machine_, settings);
  if (game.cost() > credits_) return false;
  if (game.start() != game_.start()) require_finite_rounds(game);
  replay_ = Replay(game, options_.seed, replay_.next_index());
  game_ = std::move(game);
  settings_ = settings;
  return true;
}

/// Gives up coins first, then a bought bonus, then lines. If nothing can be afforded, the smallest bet stays on show.
void Session::choose_at_most(Settings settings) {
  while (!try_settings(settings)) {
    const Game game(machine_, settings);
    const auto fewer = std::ranges::lower_bound(machine_.line_choices, *game.settings().lines);
    if (settings.coins > 1) {
      --settings.coins;
    } else if (settings.bet) {
      settings.bet.reset();
    } else if (fewer != machine_.line_choices.begin()) {
      settings.lines = *std::prev(fewer);
    } else {
      game_ = game;
      return;
    }
  }
}

void Session::record_credits() {
  constexpr std::size_t kMostSamples = 4096;
  if (ledger_.rounds % ledger_.rounds_per_sample != 0) return;
  std::vector<double>& samples = ledger_.credits;
  samples.push_back(credits_.to_double());
  if (samples.size() <= kMostSamples) return;
  for (std::size_t i = 0; 2 * i < samples.size(); ++i) samples[i] = samples[2 * i];
  samples.resize(kMostSamples / 2 + 1);
  ledger_.rounds_per_sample *= 2;
}

}  // namespace reelmath::play
