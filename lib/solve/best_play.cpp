#include "solve/best_play.hpp"

#include <deque>

#include "exact/analyze.hpp"
#include "exact/logic/choice_model.hpp"
#include "machine/logic_facts.hpp"
#include "rules/round.hpp"
#include "simulate/simulate.hpp"
#include "simulate/streams.hpp"

namespace reelmath {
namespace {

/// A feature that cannot be solved is played this often at first, and then four times as often until that is enough.
constexpr std::uint64_t kFirstTrials = kBlockRounds;
constexpr std::uint64_t kMostTrials = 1 << 23;  // of all the features together

Policy weigh_options(ChoiceModel& model, const Game& game, const RunControl& control) {
  // The features have no choices, so any policy serves to play them.
  const Game playable = game.following({Relevance(game)});
  std::deque<GrowingRun> runs;
  for (const Feature& feature : model.unsolved_features()) {
    const auto alone = std::make_shared<Openings>(Openings{{{{feature}}}});
    alone->add(0, Credits(), 1);
    runs.emplace_back(playable, SimulationOptions{.seed = ~runs.size(), .openings = alone},
                      RunControl{.threads = control.threads, .stop = control.stop});
  }
  for (std::uint64_t trials = kFirstTrials;; trials *= 4) {
    std::vector<Figure> credits;
    credits.reserve(runs.size());
    for (GrowingRun& run : runs) credits.push_back(run.play_to(trials).rtp * game.cost().to_double());
    auto [policy, is_settled] = model.solve(credits);
    policy.simulated_features = trials * runs.size();
    if (is_settled || 4 * policy.simulated_features > kMostTrials) return std::move(policy);
  }
}

/// From a sample of the rounds that reach the cap: the share of the return that they had won before their last choice.
/// A policy that overlooks those wins can lose no more than that.
double wins_before_choice_at_cap(const Game& game, const RunControl& control) {
  constexpr int kSampledSpins = 100'000;
  BlockChance chance(game, 0, 0, StopCheck(control.stop));
  RoundState state(game);
  double credits = 0;
  double rounds = 0;
  for (int spins = 0; spins < kSampledSpins; ++rounds) {
    Credits before_choice;
    play_round(game, state, chance, [&](const Spin& spin) {
      ++spins;
      if (std::ranges::count(spin.deeds, logic::Op::kChoose, &Deed::op) > 0) before_choice = state.win - spin.win;
    });
    if (state.win >= game.cap()) credits += game.to_double(game.capped(before_choice));
  }
  return credits / rounds / game.cost().to_double();
}

bool earlier_wins_matter(const Game& game, const Policy& policy, const RunControl& control) {
  constexpr double kTooLittleToMatter = 1e-4;
  // A random player also takes the options that the policy passes over.
  const Settings& settings = game.settings();
  const Game random(game.machine(), {settings.lines, settings.coins, settings.bet, {"random"}});
  return wins_before_choice_at_cap(game.following(policy), control) + wins_before_choice_at_cap(random, control) >
         kTooLittleToMatter;
}

Policy no_policy(const Game& game, std::string obstacle) {
  return {.relevance = Relevance(game), .obstacle = std::move(obstacle)};
}

Policy search(const Game& game, bool cap_decides, const RunControl& control) try {
  ChoiceModel model(game, cap_decides, control);
  return weigh_options(model, game, control);
} catch (const OverBudget& failure) {
  const bool is_on_reels =
      failure.mode && !open_choices(game, *failure.mode).empty() && game.mode(*failure.mode).reel_count() > 0;
  return no_policy(
      game, failure.what() + std::string(is_on_reels ? R"( (a choice is less work in a mode with "reels": []))" : ""));
}

Policy find_policy(const Game& game, const RunControl& control) {
  if (game.has_sessions()) return no_policy(game, "the game has session variables");
  Policy policy = search(game, game.cap().has_value(), control);
  if (policy.obstacle.empty() || !game.cap()) return policy;
  policy = search(game, false, control);
  if (!policy.obstacle.empty() || !earlier_wins_matter(game, policy, control)) return policy;
  return no_policy(game, "under max_win it depends on the round's earlier wins, which are too many to follow");
}

}  // namespace

Game playable_game(Machine machine, const Settings& settings, const RunControl& control) {
  return with_policy(Game(std::move(machine), settings), control);
}

Game with_policy(const Game& game, const RunControl& control) {
  return game.policy() != nullptr || open_choices(game).empty() ? game : game.following(find_policy(game, control));
}

}  // namespace reelmath
