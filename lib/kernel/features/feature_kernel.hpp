#pragma once

#include <map>
#include <memory>

#include "kernel/features/later_lines.hpp"
#include "kernel/features/mode_tables.hpp"
#include "rules/feature_state.hpp"
#include "rules/round_state.hpp"
#include "stats/prize_count.hpp"
#include "stats/tally.hpp"
#include "support/stop_check.hpp"

namespace reelmath {

struct LaterDraws;

/// What threads share of the feature kernel. It plays modes with logic, memory or values on bitboards, to the same
/// wins as `play_spin`: up to 64 rounds side by side, or one spin at a time. The game must outlive it.
struct FeatureKernel {
  /// Takes those modes. If one has hooks, they include all that have.
  FeatureKernel(const Game& of, const std::vector<ModeId>& taken, const LaneOps& ops);

  bool takes(ModeId mode) const { return modes[mode] != nullptr; }

  const Game& game;
  std::vector<PrizeTerms> terms;
  bytecode::Program program;
  std::int64_t ticks_in_unit;                  // of logic's amounts, which are at one coin
  int most_spins = limits::kSpinsInRound / 2;  // of a round, with room for the features that wait
  std::vector<DrawTable> draws;                // of the constants
  Indexed<ModeId, std::unique_ptr<ModeTables>> modes;
  Indexed<ModeId, std::unique_ptr<LaterLines>> later_lines;  // null for most
};

/// One thread's side of it. Where a round has a fault, or comes near a limit, it throws an InputError that says
/// nothing, and the plain evaluator must play the block.
class FeaturePlayer {
 public:
  struct Stint {
    std::int64_t win = 0;  // in ticks, without what its lines will add to the ledger
    int spins = 0;
  };

  virtual ~FeaturePlayer() = default;

  /// For a mode whose spins are numbered. `next_spin` is the number of the next, which it moves on. Both last through
  /// the block.
  virtual void set_stream(ModeId mode, const LaneChance& chance, const LaterDraws& later, SpinNumber& next_spin) = 0;
  virtual void load_session(const RoundState& player) = 0;
  virtual void store_session(RoundState& player) = 0;

  // Side by side. Each adds to the ledger.

  /// Plays the first spin of each round, with the round's number, and adds those that have more to play, in any order.
  virtual void play_first_spins(OpenRounds& open) = 0;
  /// Plays these rounds to their ends by keys of their own, or else all the rounds of the ledger from their starts.
  virtual void play_keyed(std::uint64_t block_key, OpenRounds& open, bool from_starts) = 0;

  // One numbered spin at a time.

  virtual void begin_round(const OpenRound& round) = 0;
  /// Takes the top feature off the stack of that round, and plays it until it ends or awards another.
  virtual Stint play_top(std::vector<Feature>& stack) = 0;
  /// Plays the first feature of each round from `round.round` on, and adds to the ledger. Stops at the last round, or
  /// at one that has more to play, and sets `round` to it.
  virtual void play_first_features(OpenRound& round) = 0;

  /// Brings the ledger up to date.
  virtual void close_block() = 0;
};

/// The batch serves for its prizes, and between its owner's uses for its lanes. All must outlive the player.
std::unique_ptr<FeaturePlayer> make_feature_player(const FeatureKernel& kernel, Batch& batch, Ledger& ledger);

}  // namespace reelmath
