#include "batch/round_filter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "machine/names.hpp"
#include "support/errors.hpp"
#include "support/wording.hpp"

namespace reelmath::batch {
namespace {

std::vector<PrizeId> prizes_named(const Game& game, const std::optional<std::string>& name) {
  std::vector<PrizeId> prizes;
  if (!name) return prizes;
  std::vector<std::string> names;
  for (const Prize& prize : game.prizes()) {
    const std::string& rule = names.emplace_back(game.rule_of(prize).name);
    if (name == rule || name == fmt::format("{} x{}", rule, prize.count)) prizes.push_back(prize.id);
  }
  if (prizes.empty()) throw InputError(unknown_name("rule", *name, names));
  return prizes;
}

bool wins_any(const Spin& spin, const std::vector<PrizeId>& prizes) {
  for (const Evaluation& board : spin.evaluations) {
    for (const Win& win : board.wins) {
      if (std::ranges::binary_search(prizes, win.prize->id)) return true;
    }
  }
  return false;
}

/// The kernels count a rule's wins and do not list them, so they are found by halving. `wins_before(round)` counts
/// those of the block's earlier rounds; there are `first` before these candidates, and `last` by their end.
void keep_near_wins(std::span<const int> candidates, std::uint64_t first, std::uint64_t last,
                    const std::function<std::uint64_t(int)>& wins_before, std::vector<int>& kept) {
  constexpr std::uint64_t kCheaperToReplay = 128;  // rounds for each win
  if (first == last) return;
  if (candidates.size() <= kCheaperToReplay * (last - first)) {
    kept.insert(kept.end(), candidates.begin(), candidates.end());
    return;
  }
  const std::size_t half = candidates.size() / 2;
  const std::uint64_t middle = wins_before(candidates[half]);
  keep_near_wins(candidates.first(half), first, middle, wins_before, kept);
  keep_near_wins(candidates.subspan(half), middle, last, wins_before, kept);
}

}  // namespace

RoundFilter::RoundFilter(const Game& game, const Conditions& conditions)
    : game_(game), min_win_(conditions.min_win), prizes_(prizes_named(game, conditions.rule)) {
  for (const PrizeId prize : prizes_) rule_modes_.insert(game.prizes()[prize].mode);
  if (conditions.mode) mode_ = mode_named(game.machine(), *conditions.mode);
}

bool RoundFilter::passes(const Round& round) const {
  const auto is_in_mode = [&](const Spin& spin) { return spin.mode == mode_; };
  const auto wins_rule = [&](const Spin& spin) { return wins_any(spin, prizes_); };
  return game_.to_double(round.win) >= min_win_.value_or(0) &&
         (!mode_ || std::ranges::any_of(round.spins, is_in_mode)) &&
         (prizes_.empty() || std::ranges::any_of(round.spins, wins_rule));
}

std::vector<int> RoundFilter::candidates(Simulator& simulator, int worker, std::uint64_t block, int rounds) const {
  std::vector<int> found(rounds);
  std::iota(found.begin(), found.end(), 0);
  if (!min_win_ && !mode_ && prizes_.empty()) return found;
  std::uint64_t wins = 0;
  simulator.look_at(worker, block, rounds, [&](const BlockOutcome& outcome) {
    wins = rule_wins(outcome);
    if (!prizes_.empty() && wins == 0) return found.clear();
    const auto keep = [&](const std::vector<bool>& may_pass) {
      std::erase_if(found, [&](int round) { return !may_pass[round]; });
    };
    if (mode_) keep(entering(outcome, {*mode_}));
    if (!prizes_.empty()) keep(entering(outcome, rule_modes_));
    if (!min_win_) return;
    // A little under it, so that `passes` decides at the edge.
    const double least = *min_win_ * static_cast<double>(game_.ticks_per_credit()) * (1 - 1e-9);
    std::erase_if(found, [&](int round) { return static_cast<double>(outcome.wins[round]) < least; });
  });
  if (prizes_.empty()) return found;
  const auto wins_before = [&](int round) {
    std::uint64_t earlier = 0;
    simulator.look_at(worker, block, round, [&](const BlockOutcome& outcome) { earlier = rule_wins(outcome); });
    return earlier;
  };
  std::vector<int> kept;
  keep_near_wins(found, 0, wins, wins_before, kept);
  return kept;
}

std::uint64_t RoundFilter::rule_wins(const BlockOutcome& outcome) const {
  std::uint64_t wins = 0;
  for (const PrizeId prize : prizes_) wins += outcome.prizes[prize.value()].hits;
  return wins;
}

std::vector<bool> RoundFilter::entering(const BlockOutcome& outcome, const std::set<ModeId>& modes) const {
  std::vector<bool> enters(outcome.wins.size(), modes.contains(game_.start().mode));
  for (const ModeId mode : modes) {
    for (const int round : outcome.modes[mode].rounds) enters[round] = true;
  }
  return enters;
}

}  // namespace reelmath::batch
