#pragma once

#include <memory>
#include <vector>

#include "rules/round.hpp"
#include "simulate/block.hpp"
#include "simulate/mode_kernels.hpp"
#include "simulate/spin_queue.hpp"

namespace reelmath {

/// Puts rounds together from spins that the kernels have played in batches.
class LanePlayer final : public BlockPlayer {
 public:
  LanePlayer(const Game& game, std::uint64_t seed, const ModeKernels& kernels, const LaneOps& ops, StopCheck stop = {});

  const BlockOutcome& play(std::uint64_t block, int rounds, RoundState& player) override;
  const BlockOutcome& play_on(std::uint64_t block, std::span<const Situation> rounds) override;

 private:
  void begin_block(std::uint64_t block, std::size_t rounds, RoundState& player);
  void clear_wins(std::size_t rounds);
  void note_first_spins();

  // Each of these plays all the rounds, or leaves them open.
  void start_in_lanes(int rounds);
  void start_on_bitboards();
  void start_features();

  /// Plays the open rounds to their ends, and brings the ledger up to date.
  void finish_open_rounds();
  void finish_plainly(OpenRound& round);
  void begin_round(const OpenRound& round);
  /// What the round has won, for the plain evaluator.
  void tell_win(std::int64_t ticks);

  // Numbered spins, in order

  /// Plays the features on the round's stack to their end.
  void play_stack(OpenRound& round);
  SpinQueue::Taken play_top_in_lanes(std::vector<Feature>& stack, int most);
  SpinQueue::Taken play_top_on_bitboards(std::vector<Feature>& stack);
  SpinQueue::Taken play_top_plainly(std::vector<Feature>& stack, bool& has_win);

  /// Lets the kernels play ahead for these features.
  void owe_spins(std::span<const Feature> features);
  void refill(ModeId mode);

  const Game& game_;
  std::uint64_t seed_;
  const ModeKernels& kernels_;
  bool is_keyed_;
  std::unique_ptr<Batch> batch_;
  Indexed<ModeId, SpinQueue> queues_;
  std::uint64_t block_ = 0;
  RoundState* player_ = nullptr;  // during `play`
  std::vector<std::int64_t> wins_;
  BlockOutcome outcome_;
  Ledger ledger_{.modes = outcome_.modes, .tracked = outcome_.tracked};
  OpenRounds open_;
  std::unique_ptr<FeaturePlayer> features_;
};

}  // namespace reelmath
