#include "simulate/block_counter.hpp"

#include <algorithm>

#include "kernel/lanes/read_ahead.hpp"
#include "machine/top_award.hpp"
#include "simulate/players.hpp"
#include "simulate/streams.hpp"

namespace reelmath {

BlockCounter::BlockCounter(const Game& game, const LaneOps& ops) : game_(game), ops_(ops), tally_(game) {
  if (const std::optional<TopAward> top = listed_top_award(game)) top_prizes_ = top->prizes();
}

void BlockCounter::add(std::uint64_t block, const BlockOutcome& outcome, std::span<const Situation> opened) {
  const std::uint64_t rounds = outcome.wins.size();
  if (tally_.blocks == 0) first_block_ = block;
  end_block_ = block + 1;
  tally_.rounds += rounds;
  ++tally_.blocks;
  tally_.squared_block_rounds.add(rounds * rounds);
  const std::uint64_t hits = count_wins(block, outcome.wins);
  tally_.base_hits += outcome.base_hits.value_or(hits + outcome.unpaid_base_hits - outcome.hits_after_miss);
  count_prizes(outcome);
  for (std::size_t round = 0; round < opened.size(); ++round) {
    const std::int64_t before = opened[round].memory.win.ticks();
    tally_.opened.wins.add(before);
    tally_.opened.squares.add_product(before, before);
    tally_.opened.products.add_product(before, game_.capped(Credits(outcome.wins[round])).ticks());
  }
  for (const auto& [key, calls] : outcome.tracked) tally_.tracked[key].add_block(calls, rounds);
  require_few_tracked(tally_.tracked.size());
  const auto was_won = [&](PrizeId prize) { return outcome.prizes[prize.value()].hits > 0; };
  if (tally_.top_award_blocks.size() < Tally::kTopAwardBlocks && std::ranges::any_of(top_prizes_, was_won)) {
    tally_.top_award_blocks.push_back(block * kBlockRounds + rounds);
  }
}

std::uint64_t BlockCounter::count_wins(std::uint64_t block, std::span<const std::int64_t> wins) {
  const std::int64_t cap = game_.cap().value_or(Credits(std::numeric_limits<std::int64_t>::max())).ticks();
  std::int64_t best = std::max<std::int64_t>(tally_.best.win.ticks(), 0);
  std::uint64_t* const small_counts = wins_.small_counts();
  std::uint64_t hits = 0;
  Uint128 cut = 0;
  PerLane<std::int64_t> nonzero;
  for (std::size_t start = 0; start < wins.size(); start += kLanes) {
    const int count = ops_.copy_nonzero(&wins[start], std::min<int>(kLanes, wins.size() - start), nonzero.data());
    hits += count;
    // One comparison tells the ordinary wins from all that need more than counting.
    const std::size_t ordinary = std::min({best, cap, WinCounter::kSmallWins});
    for_each_read_ahead<std::int64_t>(std::span(nonzero).first(count), [&](std::size_t win) {
      if (win < ordinary) [[likely]] {
        ++small_counts[win];
      } else {
        best = std::max(best, count_rare_win(static_cast<std::int64_t>(win), cut));
      }
    });
  }
  tally_.cut.add_block(cut, wins.size());
  if (Credits(best) > tally_.best.win) {
    const auto first = std::ranges::find_if(wins, [&](std::int64_t win) { return win >= best; });
    tally_.best = {block * kBlockRounds + (first - wins.begin()), Credits(best)};
  }
  return hits;
}

std::int64_t BlockCounter::count_rare_win(std::int64_t win, Uint128& cut) {
  const Credits paid = game_.capped(Credits(win));
  tally_.capped_rounds += static_cast<std::uint64_t>(paid == game_.cap());
  cut += win - paid.ticks();
  wins_.add(paid.ticks());
  return paid.ticks();
}

void BlockCounter::count_prizes(const BlockOutcome& outcome) {
  const std::uint64_t rounds = outcome.wins.size();
  paid_by_mode_.assign(outcome.modes.size(), 0);
  for (const PrizeId id : tally_.prizes.ids()) {
    const PrizeCount& count = outcome.prizes[id.value()];
    if (count.hits == 0) continue;
    const ModeId mode = game_.prizes()[id].mode;
    tally_.prizes[id].hits.add_block(count.hits, outcome.modes[mode].spins);
    tally_.prizes[id].paid.add_block(count.paid, rounds);
    paid_by_mode_[mode.value()] += count.paid;
  }
  for (const ModeId mode : tally_.modes.ids()) {
    tally_.modes[mode].entries += outcome.modes[mode].entries;
    tally_.modes[mode].spins.add_block(outcome.modes[mode].spins, rounds);
    tally_.modes[mode].paid.add_block(paid_by_mode_[mode.value()], rounds);
  }
}

void BlockCounter::empty_into(Tally& total) {
  if (tally_.rounds == 0) return;
  Histogram& wins = game_.has_sessions() ? tally_.wins : total.wins;
  wins_.drain([&](Credits win, std::uint64_t rounds) { wins.add(win, rounds); });
  if (game_.has_sessions()) {
    Tally group = tally_;
    group.wins.band();
    group.top_award_blocks.clear();
    tally_.groups.resize(Tally::kGroups);
    tally_.groups[Player::of_block(first_block_).index % Tally::kGroups] = std::move(group);
  }
  total.add(tally_);
  tally_ = Tally(game_);
}

}  // namespace reelmath
