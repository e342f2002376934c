#pragma once

#include <cstdint>

#include "kernel/lanes/lane_chance.hpp"
#include "machine/game.hpp"
#include "support/stop_check.hpp"

namespace reelmath {

/// Rounds are played in blocks of this many. Each block has random streams of its own.
constexpr std::uint64_t kBlockRounds = 8192;

/// Changes whenever a seed would give other rounds.
constexpr int kSamplingVersion = 1;

struct LaterDraws;

/// In most games each mode numbers its spins in the order played, so a round depends on those before it in its block.
/// In a game with logic, copies or a top reel, but without sessions, each spin has a key that follows from its round.
bool has_keyed_spins(const Game& game);

/// Even there, a round's first spin takes the round's number, if it is a feature of one spin without logic or memory.
bool numbers_first_spins(const Game& game);

/// What the keys of a block's spins follow from.
std::uint64_t key_of_block(std::uint64_t seed, std::uint64_t block);

/// The seeded chance of one mode in one block. Every answer follows from the seed, the block, the mode, the spin's
/// number and the draw's name, and from nothing else; docs/methods.md gives the formulas.
class ModeStream final : public LaneChance {
 public:
  ModeStream() = default;
  /// `effects` are the mode's.
  ModeStream(std::uint64_t seed, std::uint64_t block, ModeId mode, Effects effects = {});

  std::size_t pick(const Weights& weights, const DrawName& draw_name, SpinNumber spin_number) const override;
  std::uint64_t pick_below(std::uint64_t count, const DrawName& draw_name, SpinNumber spin_number) const override;
  LaterDraws later_draws() const;
  void fill(const LaneOps& ops, const Weights& weights, const DrawName& draw_name, SpinNumber first, int lanes,
            IndexPlane& places) const override;
  void fill_listed(const LaneOps& ops, const Weights& weights, const DrawName& draw_name, SpinNumber first,
                   std::span<const std::uint16_t> distances, IndexPlane& places) const override;

 private:
  std::uint64_t key_of(const DrawName& draw_name) const;

  std::uint64_t key_ = 0;
  bool has_logic_ = false;
};

/// A block's chance for the plain evaluator.
class BlockChance final : public Chance {
 public:
  /// `stop` is checked before each spin.
  BlockChance(const Game& game, std::uint64_t seed, std::uint64_t block, StopCheck stop = {});

  /// The next spin is of that round of the block, and follows so many others.
  void begin_round(std::uint64_t round, int spins_before = 0);
  /// For numbered spins: the next of the mode follows so many.
  void skip_to(ModeId mode, SpinNumber spins) { spins_[mode] = spins; }

  void begin_spin(ModeId mode) override;
  std::size_t pick(const Weights& weights, const DrawName& draw_name) override;
  std::uint64_t pick_below(std::uint64_t count, const DrawName& draw_name) override;

 private:
  Indexed<ModeId, ModeStream> streams_;
  Indexed<ModeId, SpinNumber> spins_;
  ModeId mode_;
  std::optional<std::uint64_t> block_key_;  // where spins are keyed
  bool numbers_first_spins_;
  std::uint64_t round_ = 0;
  std::uint64_t spins_in_round_ = 0;
  std::optional<std::uint64_t> spin_key_;
  StopCheck check_stop_;
};

}  // namespace reelmath
