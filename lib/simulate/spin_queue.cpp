#include "simulate/spin_queue.hpp"

#include <algorithm>
#include "rules/round.hpp"
#include "rules/spin.hpp"

namespace reelmath {

void SpinQueue::refill(Batch& batch) {
  first = next;
  played = static_cast<int>(std::min<SpinNumber>(owed - first, kBlockRounds));
  if (std::ssize(wins) < played) wins.resize(played);
  kernel->play(batch, stream, first, std::span(wins).first(played), events);
  next_event = 0;
}

SpinQueue::Taken SpinQueue::take(int most) {
  SpinNumber end = std::min(next + most, first + played);
  const std::size_t first_event = next_event;
  const std::span<const SpinEvent> all = events.list;
  if (next_event < all.size() && all[next_event].spin_number < end) end = all[next_event].spin_number + 1;
  while (next_event < all.size() && all[next_event].spin_number < end) ++next_event;
  Taken taken{.spins = static_cast<int>(end - next), .events = all.subspan(first_event, next_event - first_event)};
  for (const std::int64_t win : std::span(wins).subspan(next - first, taken.spins))
    taken.win = checked_add(taken.win, win);
  next = end;
  return taken;
}

Grant SpinQueue::grant_of(const SpinEvent& event) const {
  OneSpinChance chance(stream, event.spin_number);
  return chance.draw(*event.prize->award,
                     {DrawName::Kind::kAward, event.evaluation, event.prize->rule.value(), event.place});
}

int SpinQueue::start_features(const Game& game, ModeId mode, std::span<const SpinEvent> of_spin,
                              std::vector<Feature>& stack) const {
  // Where the kernel has not kept the event's board, the plain evaluator plays its spin again.
  const auto trigger_cells = [&](const SpinEvent& event, const SymbolSet& symbols) {
    OneSpinChance chance(stream, event.spin_number);
    if (event.kept_board >= 0) return kernel->kept_cells(symbols, &events.boards[event.kept_board], chance);
    if (event.evaluation == 0) return cells_holding(symbols, Reels::land(game.mode(mode), {}, chance).board);
    RoundState round(game);
    return cells_holding(symbols,
                         play_spin(game, mode, {.spins_left = 1}, round, chance).evaluations[event.evaluation].board);
  };
  return stack_awards(game, mode, stack, [&](const auto& visit) {
    for (const SpinEvent& event : of_spin) {
      if (event.prize->award) visit(grant_of(event), [&](const SymbolSet& kept) { return trigger_cells(event, kept); });
    }
  });
}

}  // namespace reelmath
