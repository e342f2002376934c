#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <map>
#include "machine/game.hpp"
#include "rules/events.hpp"
#include "rules/round_state.hpp"
#include "rules/situation.hpp"
#include "stats/mode_count.hpp"
#include "stats/prize_count.hpp"
#include "stats/tally.hpp"

namespace reelmath {

/// What the rounds of one block came to.
struct BlockOutcome {
  std::span<const std::int64_t> wins;  // of each round, in ticks, before the cap
  /// Rounds that won although their first spin did not, and rounds that won nothing although it did.
  std::uint64_t hits_after_miss = 0;
  std::uint64_t unpaid_base_hits = 0;
  /// Rounds whose first spin won, in place of those two where it is known.
  std::optional<std::uint64_t> base_hits;
  Indexed<ModeId, ModeCount> modes;
  std::span<const PrizeCount> prizes;
  std::map<Tracked, std::uint64_t> tracked;

  void count_tracks(const Spin& spin) {
    for (const Deed& deed : spin.deeds) {
      if (deed.op == logic::Op::kTrack) ++tracked[{TrackId(deed.id), deed.number}];
    }
    require_few_tracked(tracked.size());
  }

  void note_first_spin(bool first_spin_hit, std::int64_t round_win) {
    hits_after_miss += static_cast<std::uint64_t>(!first_spin_hit) & static_cast<std::uint64_t>(round_win > 0);
    unpaid_base_hits += static_cast<std::uint64_t>(first_spin_hit) & static_cast<std::uint64_t>(round_win == 0);
  }
};

/// Plays blocks of rounds on one thread.
class BlockPlayer {
 public:
  virtual ~BlockPlayer() = default;

  /// Plays the block's first rounds. The outcome lasts until the next call. After Interrupted, the player is spent.
  virtual const BlockOutcome& play(std::uint64_t block, int rounds, RoundState& player) = 0;
  /// The same for rounds whose first spin is over. Its win counts for the round, but for no mode or prize.
  virtual const BlockOutcome& play_on(std::uint64_t block, std::span<const Situation> rounds) = 0;
};

}  // namespace reelmath
