#include <cmath>

#include "simulate/kernel_player.hpp"
#include "simulate/streams.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "tune/bankroll/engines.hpp"

namespace reelmath::tune {
namespace {

/// The sessions of a group take their rounds one after another from a range of blocks of the group's own.
constexpr std::uint64_t kSessionsInGroup = 128;
constexpr int kGroupBlockBits = 24;
constexpr int kRoundsWithCarriedState = 128;

struct Ending {
  std::uint64_t rounds = 0;
  std::int64_t ticks = 0;
};

void play_group(const Game& game, const Purse& purse, BlockPlayer& player, std::uint64_t group,
                std::span<Ending> endings, const RunControl& control) {
  const std::int64_t scale = std::llround(purse.ticks_per_credit) / game.ticks_per_credit();
  std::uint64_t block = group << kGroupBlockBits;
  std::span<const std::int64_t> wins;
  // Where variables are carried, each session begins at their start, so rounds that one leaves over are lost.
  const int rounds_at_once = game.has_sessions() ? kRoundsWithCarriedState : kBlockRounds;
  for (auto& [rounds, ticks] : endings) {
    RoundState state(game);
    if (game.has_sessions()) wins = {};
    for (ticks = purse.start; rounds < purse.rounds && ticks >= purse.cost && ticks < purse.goal.value_or(INT64_MAX);
         ++rounds) {
      if (wins.empty() && control.stop_requested()) throw Interrupted();
      if (wins.empty()) wins = player.play(block++, rounds_at_once, state).wins;
      ticks = checked_add(ticks - purse.cost, checked_multiply(game.capped(Credits(wins.front())).ticks(), scale));
      wins = wins.subspan(1);
    }
  }
}

Figure sample_mean(const std::vector<Ending>& endings, const auto& value_of) {
  const auto count = static_cast<double>(endings.size());
  double sum = 0;
  for (const Ending& ending : endings) sum += static_cast<double>(value_of(ending));
  double squares = 0;
  for (const Ending& ending : endings) squares += std::pow(static_cast<double>(value_of(ending)) - sum / count, 2);
  return {sum / count, std::sqrt(squares / (count - 1) / count)};
}

Outlook outlook_of(const std::vector<Ending>& endings, const Purse& purse) {
  const auto is_ruined = [&](const Ending& ending) { return ending.ticks < purse.cost; };
  const auto has_cashed_out = [&](const Ending& ending) { return purse.goal && ending.ticks >= *purse.goal; };
  Outlook outlook{.ruin = sample_mean(endings, is_ruined),
                  .goal_reached = sample_mean(endings, has_cashed_out),
                  .ahead = sample_mean(endings, [&](const Ending& ending) { return ending.ticks > purse.start; }),
                  .mean_rounds = sample_mean(endings, [](const Ending& ending) { return ending.rounds; }),
                  .mean_credits = sample_mean(
                      endings, [&](const Ending& ending) { return purse.credits(static_cast<double>(ending.ticks)); }),
                  .sessions = endings.size()};
  const auto count = static_cast<double>(endings.size());
  std::vector<std::uint64_t> ended(purse.rounds + 1);
  for (const Ending& ending : endings) {
    if (is_ruined(ending) || has_cashed_out(ending)) ++ended[ending.rounds];
    ++outlook.final_credits.at(purse.band_of(ending.ticks));
  }
  for (double& band : outlook.final_credits) band /= count;
  std::uint64_t playing = endings.size();
  for (const std::uint64_t gone : ended) outlook.survival.push_back(static_cast<double>(playing -= gone) / count);
  return outlook;
}

}  // namespace

Outlook simulated_outlook(const Game& game, const Purse& purse, const BankrollOptions& options,
                          const RunControl& control) {
  const ModeKernels kernels = build_kernels(game, fastest_lane_ops(), control);
  std::vector<Ending> endings(options.sessions);
  const std::uint64_t groups = (options.sessions + kSessionsInGroup - 1) / kSessionsInGroup;
  run_tasks(groups, control.threads, [&](int worker, std::uint64_t group) {
    if (worker == 0) control.report({"playing sessions", static_cast<double>(group), static_cast<double>(groups)});
    KernelPlayer player(game, options.seed, kernels, fastest_lane_ops(), StopCheck(control.stop));
    const std::span rest = std::span(endings).subspan(group * kSessionsInGroup);
    play_group(game, purse, player, group, rest.first(std::min(rest.size(), kSessionsInGroup)), control);
    return true;
  });
  return outlook_of(endings, purse);
}

}  // namespace reelmath::tune
