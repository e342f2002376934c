#include "play/session.hpp"

#include <utility>

#include "exact/analyze.hpp"
#include "report/wording.hpp"
#include "solve/best_play.hpp"
#include "support/errors.hpp"

namespace reelmath::play {

namespace {

/// To find a round, a replay passes over those before it, and needs a strategy for them that takes no solving.
SessionOptions with_strategy(SessionOptions options) {
  if (options.in_person) options.settings.choose = {"first"};
  return options;
}

}  // namespace

Session::Session(Machine machine, const SessionOptions& options)
    : machine_(std::move(machine)),
      options_(with_strategy(options)),
      game_(machine_, options_.settings),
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
  is_logged_round_ = options_.logged.has_value();
  if (const auto logged = std::exchange(options_.logged, std::nullopt)) {
    credits_ = credits_ - game_.cost();
    return owe(play_script(game_, logged->script));
  }
  const Staging staging = std::exchange(options_.staging, {});
  if (is_in_person() && game_.has_logic()) open_round_ = {staging};
  Round round = open_round_ ? replay_.preview(staging, {}) : replay_.next(staging);
  credits_ = credits_ - game_.cost();
  return owe(std::move(round));
}

Round Session::answer(int option) {
  OpenRound& open = open_round_.value();
  open.answers.push_back(option);
  return owe(replay_.preview(open.staging, open.answers));
}

Round Session::owe(Round round) {
  owed_ = game_.to_fraction(round.win);
  return round;
}

Indexed<VariableId, logic::Value> Session::variables() const {
  Indexed<VariableId, logic::Value> values;
  for (const logic::Variable& variable : game_.declarations().variables) {
    const bool is_carried = variable.lasts == logic::Lifetime::kSession;
    values.push_back(is_carried ? replay_.session_variables()[variable.slot] : variable.start);
  }
  return values;
}

void Session::settle() {
  if (!owed_) return;
  if (const std::optional<OpenRound> open = std::exchange(open_round_, std::nullopt))
    replay_.next(open->staging, open->answers);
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

void Session::bet_max() {
  choose_at_most({.coins = machine_.max_coins, .bet = settings_.bet, .choose = settings_.choose});
}

bool Session::try_settings(const Settings& settings) {
  Game game(machine_, settings);
  if (game.cost() > credits_) return false;
  if (game.start() != game_.start()) require_finite_rounds(game);
  game = playable_game(machine_, settings);
  // At the same bet, what the player has carried so far stays.
  if (!game.has_sessions() || game.settings() != replayed_) replay_ = Replay(game, options_.seed, replay_.next_index());
  replayed_ = game.settings();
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
