#include "simulate/replay.hpp"

#include <fmt/format.h>

#include "machine/logic_facts.hpp"
#include "rules/round.hpp"
#include "simulate/players.hpp"
#include "simulate/simulator.hpp"
#include "simulate/staging.hpp"
#include "simulate/streams.hpp"
#include "support/text.hpp"

namespace reelmath {
namespace {

/// About how many rounds the kernels play while the plain evaluator plays one, and how many it plays while they are
/// built.
constexpr std::uint64_t kLeadOfKernels = 32;
constexpr std::uint64_t kRoundsToBuildKernels = 1024;

/// Follows a script on the first spin and a player's answers throughout, and a block's streams for all else.
class StagedChance final : public Chance {
 public:
  StagedChance(Script script, BlockChance& rest, const Answers* answers, const Replay::Watcher& watcher)
      : script_(std::move(script)), rest_(rest), answers_(answers), watcher_(watcher) {}

  void begin_spin(ModeId mode) override {
    if (++spins_ > 1) script_.clear();
    rest_.begin_spin(mode);
  }
  std::size_t pick(const Weights& weights, const DrawName& draw_name) override {
    const auto scripted = script_.find(draw_name);
    const bool fits = scripted != script_.end() && scripted->second < weights.size();
    return told(draw_name, fits ? scripted->second : rest_.pick(weights, draw_name));
  }
  std::uint64_t pick_below(std::uint64_t count, const DrawName& draw_name) override {
    return told(draw_name, rest_.pick_below(count, draw_name));
  }
  std::optional<int> answer(ChoiceId /*choice*/) override {
    if (answers_ == nullptr) return std::nullopt;
    return asked_ < answers_->size() ? (*answers_)[asked_++] : 0;
  }

 private:
  std::size_t told(const DrawName& draw_name, std::size_t option) const {
    if (watcher_) watcher_(spins_ - 1, draw_name, option);
    return option;
  }

  Script script_;
  BlockChance& rest_;
  const Answers* answers_;
  const Replay::Watcher& watcher_;
  std::size_t asked_ = 0;
  int spins_ = 0;
};

void require_staged_set(const Game& game, const Script& script, const Spin& first) {
  const auto staged = script.find({DrawName::Kind::kReelSet});
  if (staged == script.end() || std::cmp_equal(staged->second, first.reel_set)) return;
  const std::vector<ReelSet>& sets = game.mode(first.mode).reel_sets.values;
  throw InputError(fmt::format("the spin was staged on the reel set {}, but on_spin_start chose {}",
                               in_quotes(sets[staged->second].name), in_quotes(sets[first.reel_set].name)));
}

}  // namespace

struct Replay::State {
  void skip(BlockChance& from, std::uint64_t block, std::uint64_t index) {
    const Detail detail = std::exchange(player.detail, Detail::kResults);
    from.begin_round(index);
    try {
      play_round(game, player, from, [](const Spin&) {});
    } catch (const InputError& error) {
      throw error_in_round(error, seed, block, index);
    }
    player.detail = detail;
  }

  /// Takes the session of the player whose block the round is in, as that block begins.
  void seat_player() {
    const std::uint64_t block = round / kBlockRounds;
    player = RoundState(game, player.detail);
    for (const auto [earlier, rounds] : Player::of_block(block).way_to(block, seed)) {
      BlockChance practice(game, seed, earlier, stop);
      for (int index = 0; index < rounds; ++index) skip(practice, earlier, index);
    }
  }

  void seat_new_player(const Answers* answers) {
    const std::uint64_t block = round / kBlockRounds;
    if (std::exchange(block_is_new, false) && game.has_sessions() && answers == nullptr &&
        Player::of_block(block).first_block() == block)
      seat_player();
  }

  /// Within the block. A round takes the spin numbers that the rounds before it have left.
  void walk_to(std::uint64_t later) {
    if (round < later) seat_new_player(nullptr);
    for (; round < later; ++round) skip(chance, round / kBlockRounds, round % kBlockRounds);
  }

  void begin_at(std::uint64_t any) {
    round = any;
    block_is_new = false;
    chance = BlockChance(game, seed, round / kBlockRounds, stop);
  }

  void leap_to(std::uint64_t any, Simulator& simulator, int worker) {
    begin_at(any);
    const auto take_spins = [&](const BlockOutcome& outcome) {
      for (const ModeId mode : outcome.modes.ids()) chance.skip_to(mode, outcome.modes[mode].spins);
    };
    player.session_variables =
        simulator.look_at(worker, round / kBlockRounds, static_cast<int>(round % kBlockRounds), take_spins)
            .session_variables;
  }

  Round play(const Staging& staging, const Answers* answers) {
    seat_new_player(answers);
    if (staging.empty()) return play_script({}, answers);
    const Script script = stage_first_spin(game, staging, seed, round);
    State unstaged = *this;
    unstaged.play_script({}, answers == nullptr ? nullptr : &no_answers);
    Round played = play_script(script, answers);
    require_staged_set(game, script, played.spins.front());
    chance = unstaged.chance;
    return played;
  }

  Round play_script(const Script& script, const Answers* answers) {
    chance.begin_round(round % kBlockRounds);
    StagedChance staged(script, chance, answers, watcher);
    try {
      return play_round(game, player, staged);
    } catch (const InputError& error) {
      throw game.has_logic() ? error_in_round(error, seed, round / kBlockRounds, round % kBlockRounds) : error;
    }
  }

  Round play_and_move_on(const Staging& staging, const Answers* answers) {
    Round played = play(staging, answers);
    block_is_new = ++round % kBlockRounds == 0;
    if (block_is_new) chance = BlockChance(game, seed, round / kBlockRounds, stop);
    return played;
  }

  Game game;
  std::uint64_t seed;
  std::uint64_t round;
  BlockChance chance;
  StopCheck stop;
  RoundState player{game, Detail::kHooks};
  bool block_is_new = false;
  Answers no_answers;
  Watcher watcher;
};

Replay::Replay(const Game& game, std::uint64_t seed, std::uint64_t first_round, StopCheck stop) {
  const std::uint64_t block = first_round / kBlockRounds;
  state_ = std::make_unique<State>(State{game, seed, first_round, BlockChance(game, seed, block, stop), stop});
  if (has_keyed_spins(game)) return;
  // Without a strategy the kernels cannot play, but a round that meets no choice can.
  const bool is_far = (game.has_sessions() ? first_round : first_round % kBlockRounds) > kRoundsToBuildKernels;
  if (is_far && has_answers(game)) {
    Simulator simulator(game, seed, "", {.threads = 1, .stop = stop.request()});
    state_->leap_to(first_round, simulator, 0);
    return;
  }
  state_->round = block * kBlockRounds;
  if (game.has_sessions()) state_->seat_player();
  state_->walk_to(first_round);
}

void Replay::go_to(std::uint64_t round, Simulator& simulator, int worker) {
  if (has_keyed_spins(state_->game)) {
    if (round / kBlockRounds != state_->round / kBlockRounds) state_->begin_at(round);
    state_->round = round;
    return;
  }
  const bool is_ahead = round >= state_->round && round / kBlockRounds == state_->round / kBlockRounds;
  const bool needs_warm_up = state_->block_is_new && state_->game.has_sessions();
  if (is_ahead && !needs_warm_up && (round - state_->round) * kLeadOfKernels <= round % kBlockRounds + 256)
    return state_->walk_to(round);
  state_->leap_to(round, simulator, worker);
}

Replay::Replay(Replay&& other) noexcept = default;
Replay& Replay::operator=(Replay&& other) noexcept = default;
Replay::~Replay() = default;

std::uint64_t Replay::next_index() const { return state_->round; }
void Replay::watch_draws(Watcher watcher) { state_->watcher = std::move(watcher); }

void Replay::set_detail(Detail detail) { state_->player.detail = detail; }
const std::vector<logic::Value>& Replay::session_variables() const { return state_->player.session_variables; }

Round Replay::next() { return next({}); }
Round Replay::next(const Staging& staging) { return state_->play_and_move_on(staging, nullptr); }
Round Replay::next(const Staging& staging, const Answers& answers) {
  return state_->play_and_move_on(staging, &answers);
}
Round Replay::preview(const Staging& staging, const Answers& answers) const {
  return State(*state_).play(staging, &answers);
}

}  // namespace reelmath
