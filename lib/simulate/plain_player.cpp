#include "simulate/plain_player.hpp"

#include "rules/round.hpp"
#include "simulate/players.hpp"
#include "simulate/streams.hpp"

namespace reelmath {

void count_prizes(const Spin& spin, Indexed<PrizeId, PrizeCount>& prizes) {
  for (const Evaluation& evaluation : spin.evaluations) {
    for (const Win& win : evaluation.wins) prizes[win.prize->id].add(1, win.amount.ticks());
  }
}

void PlainPlayer::begin_block(std::size_t rounds) {
  wins_.assign(rounds, 0);
  prizes_.assign(game_.prizes().size(), {});
  outcome_ = {.wins = wins_, .prizes = prizes_};
  outcome_.modes.resize(game_.modes().size());
}

void PlainPlayer::count(int round, const Spin& spin) {
  wins_[round] = checked_add(wins_[round], spin.win.ticks());
  outcome_.modes[spin.mode].count(round, 1);
  count_prizes(spin, prizes_);
  outcome_.count_tracks(spin);
}

const BlockOutcome& PlainPlayer::play(std::uint64_t block, int rounds, RoundState& player) {
  begin_block(rounds);
  BlockChance chance(game_, seed_, block, stop_);
  for (int round = 0; round < rounds; ++round) {
    chance.begin_round(round);
    std::optional<bool> first_spin_hit;
    try {
      play_round(game_, player, chance, [&](const Spin& spin) {
        if (!first_spin_hit) first_spin_hit = spin.has_win();
        count(round, spin);
      });
    } catch (const InputError& error) {
      throw error_in_round(error, seed_, block, round);
    }
    outcome_.note_first_spin(*first_spin_hit, wins_[round]);
  }
  return outcome_;
}

const BlockOutcome& PlainPlayer::play_on(std::uint64_t block, std::span<const Situation> rounds) {
  begin_block(rounds.size());
  BlockChance chance(game_, seed_, block, stop_);
  for (int round = 0; round < std::ssize(rounds); ++round) {
    chance.begin_round(round, 1);
    RoundState state(game_);
    rounds[round].memory.load_into(state);
    wins_[round] = state.win.ticks();
    play_features(game_, rounds[round].stack, state, chance, [&](const Spin& spin) { count(round, spin); });
  }
  return outcome_;
}

}  // namespace reelmath
