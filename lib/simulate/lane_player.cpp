#include "simulate/lane_player.hpp"

#include <algorithm>
#include <numeric>

#include "kernel/lanes/later_draws.hpp"
#include "simulate/plain_player.hpp"

namespace reelmath {

LanePlayer::LanePlayer(const Game& game, std::uint64_t seed, const ModeKernels& kernels, const LaneOps& ops,
                       StopCheck stop)
    : game_(game),
      seed_(seed),
      kernels_(kernels),
      is_keyed_(has_keyed_spins(game)),
      batch_(std::make_unique<Batch>(game, ops, stop)) {
  for (const auto& kernel : kernels.spins) queues_.emplace_back().kernel = kernel.get();
  if (kernels.features) features_ = make_feature_player(*kernels.features, *batch_, ledger_);
}

void LanePlayer::begin_block(std::uint64_t block, std::size_t rounds, RoundState& player) {
  block_ = block;
  player_ = &player;
  open_.clear();
  if (features_ || kernels_.start == ModeKernels::Start::kFeatures) ledger_.first_spin_hits.assign(rounds, 0);
  for (const ModeId mode : queues_.ids()) {
    SpinQueue& queue = queues_[mode];
    queue.restart({seed_, block, mode, game_.effects(mode)});
    if (kernels_.plays_features(mode))
      features_->set_stream(mode, queue.stream, queue.stream.later_draws(), queue.next);
  }
  std::ranges::fill(batch_->prizes, PrizeCount());
  outcome_.tracked.clear();
  outcome_.hits_after_miss = outcome_.unpaid_base_hits = 0;
  outcome_.modes.assign(queues_.size(), {});
  outcome_.prizes = batch_->prizes;
}

void LanePlayer::clear_wins(std::size_t rounds) {
  wins_.assign(rounds, 0);
  outcome_.wins = ledger_.wins = wins_;
}

const BlockOutcome& LanePlayer::play_on(std::uint64_t block, std::span<const Situation> rounds) {
  RoundState player(game_);
  begin_block(block, rounds.size(), player);
  clear_wins(rounds.size());
  for (int round = 0; const auto& [stack, memory] : rounds) {
    wins_[round] = memory.win.ticks();
    OpenRound& opened = open_.add(round++, 1, std::nullopt);
    opened.stack = stack;
    opened.variables = memory.round_variables;
    owe_spins(stack);
  }
  finish_open_rounds();
  return outcome_;
}

const BlockOutcome& LanePlayer::play(std::uint64_t block, int rounds, RoundState& player) {
  begin_block(block, rounds, player);
  bool carries_session = false;
  for (const ModeId mode : queues_.ids())
    carries_session = carries_session || (kernels_.plays_features(mode) && !game_.mode(mode).hooks.empty());
  if (carries_session) features_->load_session(player);
  queues_[game_.start().mode].owed = SpinNumber{rounds} * game_.start().spins;
  if (kernels_.start == ModeKernels::Start::kSpinsInLanes) {
    start_in_lanes(rounds);
  } else {
    clear_wins(rounds);
    kernels_.start == ModeKernels::Start::kSpinsOnBitboards ? start_on_bitboards() : start_features();
  }
  finish_open_rounds();
  note_first_spins();
  if (carries_session) features_->store_session(player);
  return outcome_;
}

/// The usual case. Only the rounds with events need a visit.
void LanePlayer::start_in_lanes(int rounds) {
  const ModeId mode = game_.start().mode;
  refill(mode);
  SpinQueue& queue = queues_[mode];
  outcome_.modes[mode].spins = outcome_.modes[mode].entries = rounds;
  outcome_.wins = ledger_.wins = std::span(queue.wins).first(rounds);
  const std::vector<SpinEvent>& events = queue.events.list;
  for (auto first = events.begin(), end = first; first != events.end(); first = end) {
    while (end != events.end() && end->spin_number == first->spin_number) ++end;
    OpenRound& round = open_.add(static_cast<int>(first->spin_number), 1, mode);
    if (const int own_spins = queue.start_features(game_, mode, {first, end}, round.stack); own_spins > 0)
      round.stack.insert(round.stack.begin(), {mode, {.spins_left = own_spins, .spins_played = 1}});
    if (is_keyed_) continue;
    // At once, while its features are in the cache.
    begin_round(round);
    play_stack(round);
    open_.clear();
  }
}

void LanePlayer::start_on_bitboards() {
  features_->play_first_spins(open_);
  if (is_keyed_) return;
  std::ranges::sort(open_.all(), {}, &OpenRound::round);
  for (const OpenRound& round : open_.all()) owe_spins(round.stack);
}

void LanePlayer::start_features() {
  const ModeId mode = game_.start().mode;
  if (is_keyed_ && features_) return features_->play_keyed(key_of_block(seed_, block_), open_, true);
  for (OpenRound round; round.round < std::ssize(wins_); ++round.round) {
    round.spins = 0;
    if (kernels_.plays_features(mode)) {
      features_->play_first_features(round);
      player_->begin_round(game_);
      owe_spins(round.stack);
      play_stack(round);
      continue;
    }
    round.stack.push_back(first_feature(game_));
    if (is_keyed_) {
      finish_plainly(round);
      continue;
    }
    round.spins = 1;
    begin_round(round);
    bool hit = false;
    const SpinQueue::Taken first =
        kernels_.spins[mode] ? play_top_in_lanes(round.stack, 1) : play_top_plainly(round.stack, hit);
    ledger_.first_spin_hits[round.round] = static_cast<int>(hit || first.win > 0 || !first.events.empty());
    outcome_.modes[mode].count(round.round, 1);
    wins_[round.round] = first.win;
    play_stack(round);
  }
}

void LanePlayer::finish_open_rounds() {
  if (is_keyed_ && features_) {
    features_->play_keyed(key_of_block(seed_, block_), open_, false);
  } else {
    for (OpenRound& round : open_.all()) is_keyed_ ? finish_plainly(round) : (begin_round(round), play_stack(round));
  }
  if (features_) features_->close_block();
}

/// For keyed spins.
void LanePlayer::finish_plainly(OpenRound& round) {
  BlockChance chance(game_, seed_, block_, batch_->check_stop);
  chance.begin_round(round.round, round.spins);
  begin_round(round);
  std::int64_t& won = ledger_.wins[round.round];
  tell_win(won);
  for (const ModeId mode : round.modes) outcome_.modes[mode].last_round = round.round;
  play_features(game_, std::exchange(round.stack, {}), *player_, chance, [&](const Spin& spin) {
    if (round.spins++ == 0) ledger_.first_spin_hits[round.round] = static_cast<int>(spin.has_win());
    if (round.spins > limits::kSpinsInRound / 2) throw EndlessRound(game_.mode(spin.mode));
    outcome_.modes[spin.mode].count(round.round, 1);
    outcome_.count_tracks(spin);
    count_prizes(spin, batch_->prizes);
    won = checked_add(won, spin.win.ticks());
  });
}

/// Where payouts are counted, the ledger holds no amounts. If logic reads one, no kernel has played a spin.
void LanePlayer::tell_win(std::int64_t ticks) {
  if (!game_.counted_payouts()) player_->win = Credits(ticks);
}

void LanePlayer::note_first_spins() {
  if (kernels_.start != ModeKernels::Start::kSpinsInLanes) {
    outcome_.base_hits = std::accumulate(ledger_.first_spin_hits.begin(), ledger_.first_spin_hits.end(), 0U);
    return;
  }
  for (SpinNumber last = -1; const SpinEvent& event : queues_[game_.start().mode].events.list) {
    if (event.spin_number != std::exchange(last, event.spin_number)) outcome_.note_first_spin(true, ledger_.wins[last]);
  }
}

void LanePlayer::begin_round(const OpenRound& round) {
  player_->begin_round(game_);
  if (!round.variables.empty()) player_->round_variables = round.variables;
  if (features_) features_->begin_round(round);
}

void LanePlayer::play_stack(OpenRound& round) {
  std::vector<Feature>& stack = round.stack;
  std::int64_t& won = ledger_.wins[round.round];
  for (std::int64_t played = round.spins; !stack.empty();) {
    const ModeId mode = stack.back().mode;
    tell_win(won);
    bool has_win = false;
    const SpinQueue::Taken taken = kernels_.spins[mode] ? play_top_in_lanes(stack, stack.back().state.spins_left)
                                   : kernels_.plays_features(mode) ? play_top_on_bitboards(stack)
                                                                   : play_top_plainly(stack, has_win);
    outcome_.modes[mode].count(round.round, taken.spins);
    won = checked_add(won, taken.win);
    played += taken.spins;
    if (played + std::ssize(stack) > limits::kSpinsInRound) throw EndlessRound(game_.mode(mode));
  }
}

SpinQueue::Taken LanePlayer::play_top_in_lanes(std::vector<Feature>& stack, int most) {
  const std::size_t top = stack.size() - 1;
  const ModeId mode = stack[top].mode;
  SpinQueue& queue = queues_[mode];
  if (queue.is_drained()) refill(mode);
  const SpinQueue::Taken taken = queue.take(most);
  const int own_spins = taken.events.empty() ? 0 : queue.start_features(game_, mode, taken.events, stack);
  int& spins_left = stack[top].state.spins_left;
  spins_left = add_spins(spins_left - taken.spins, own_spins);
  if (spins_left == 0) stack.erase(stack.begin() + static_cast<std::ptrdiff_t>(top));
  return taken;
}

SpinQueue::Taken LanePlayer::play_top_on_bitboards(std::vector<Feature>& stack) {
  const std::size_t top = stack.size() - 1;
  const FeaturePlayer::Stint stint = features_->play_top(stack);
  owe_spins(std::span(stack).subspan(top));
  return {.spins = stint.spins, .win = stint.win};
}

SpinQueue::Taken LanePlayer::play_top_plainly(std::vector<Feature>& stack, bool& has_win) {
  batch_->check_stop();
  SpinQueue& queue = queues_[stack.back().mode];
  OneSpinChance chance(queue.stream, queue.next++);
  const Spin spin = play_top_feature(game_, stack, *player_, chance);
  owe_spins(spin.awarded);
  outcome_.count_tracks(spin);
  count_prizes(spin, batch_->prizes);
  has_win = spin.has_win();
  return {.spins = 1, .win = spin.win.ticks()};
}

/// Only the queues of spin kernels heed it, and their features are never put back on a stack.
void LanePlayer::owe_spins(std::span<const Feature> features) {
  for (const Feature& feature : features) queues_[feature.mode].owed += feature.state.spins_left;
}

void LanePlayer::refill(ModeId mode) {
  SpinQueue& queue = queues_[mode];
  queue.refill(*batch_);
  for (const SpinEvent& event : is_keyed_ ? std::span<const SpinEvent>() : queue.events.list) {
    if (!event.prize->award) continue;
    const Grant grant = queue.grant_of(event);
    queues_[grant.mode].owed += grant.spins;
  }
}

}  // namespace reelmath
