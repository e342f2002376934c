#include "simulate/simulator.hpp"

#include <fmt/format.h>

#include <chrono>

#include "machine/logic_facts.hpp"
#include "simulate/block_ledger.hpp"
#include "simulate/kernel_player.hpp"
#include "simulate/opened_rounds.hpp"
#include "simulate/players.hpp"
#include "simulate/simulate.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/wording.hpp"

namespace reelmath {
namespace {

constexpr std::string_view kPlainKernel = "plain";
/// A block that takes this long is handed in by itself, so that it is kept if a later one is given up.
constexpr std::chrono::milliseconds kLongBlock(50);

const LaneOps& lane_ops_named(std::string_view kernel) {
  const std::vector<const LaneOps*> available = available_lane_ops();
  if (kernel.empty()) return *available.front();
  if (kernel == kPlainKernel) return *available.back();
  for (const LaneOps* ops : available) {
    if (ops->name == kernel) return *ops;
  }
  const std::vector<std::string> names = kernel_names();
  const std::vector<std::string_view> draws(names.begin(), names.end());
  throw InputError(fmt::format("there is no kernel \"{}\" on this processor: choose {}", kernel, list_of(draws)));
}

}  // namespace

std::vector<std::string> kernel_names() {
  std::vector<std::string> names;
  for (const LaneOps* ops : available_lane_ops()) names.emplace_back(ops->name);
  names.emplace_back(kPlainKernel);
  return names;
}

struct Simulator::State {
  struct Worker {
    std::unique_ptr<BlockPlayer> player;
    BlockCounter counter;
    std::optional<std::pair<std::uint64_t, RoundState>> seat;  // the last block sought, and its player before it
  };

  /// Each worker allocates on its own thread, so that its memory is near it and shares no cache line.
  Worker& worker(int index) {
    if (!workers[index]) workers[index] = std::make_unique<Worker>(Worker{new_player(), BlockCounter(game, ops)});
    return *workers[index];
  }

  std::unique_ptr<BlockPlayer> new_player() const {
    if (kernels.spins.empty()) return std::make_unique<PlainPlayer>(game, seed, StopCheck(stop));
    return std::make_unique<KernelPlayer>(game, seed, kernels, ops, StopCheck(stop));
  }

  /// Hands the outcome and the openings to `take`.
  void play_block(Worker& own, std::uint64_t block, int rounds, RoundState& player, const auto& take) const {
    const std::vector<Situation> opened =
        openings ? open_rounds(game, *openings, seed, block, rounds) : std::vector<Situation>();
    take(openings ? own.player->play_on(block, opened) : own.player->play(block, rounds, player), opened);
  }

  /// Plays rounds that follow from each other: a block, or some of one player's. `after_block` takes the round reached.
  /// Returns false if it gave up, on a request to stop.
  bool try_rounds(int index, std::uint64_t first, std::uint64_t end, BlockLedger& ledger, const auto& after_block) {
    Worker& own = worker(index);
    const auto began = std::chrono::steady_clock::now();
    try {
      RoundState player = player_before(own, first / kBlockRounds);
      for (std::uint64_t start = first; start < end; start += kBlockRounds) {
        const std::uint64_t rounds = std::min(kBlockRounds, end - start);
        const std::uint64_t block = start / kBlockRounds;
        play_block(own, block, static_cast<int>(rounds), player,
                   [&](const BlockOutcome& outcome, const auto& opened) { own.counter.add(block, outcome, opened); });
        if (own.counter.is_full()) ledger.take(own.counter);
        after_block(start + rounds);
      }
    } catch (const Interrupted&) {
      ledger.take(own.counter);
      workers[index].reset();
      return false;
    }
    if (game.has_sessions() || std::chrono::steady_clock::now() - began > kLongBlock) ledger.take(own.counter);
    return true;
  }

  /// No player's state is ever stored: it follows from the seed.
  RoundState player_before(Worker& own, std::uint64_t block) const {
    RoundState player(game);
    if (!game.has_sessions()) return player;
    const Player owner = Player::of_block(block);
    const std::vector<Player::Practice> way = owner.way_to(block, seed);
    std::span<const Player::Practice> rest = way;
    if (own.seat && own.seat->first >= owner.first_block() && own.seat->first <= block) {
      player = own.seat->second;
      rest = rest.last(block - own.seat->first);
    }
    for (const auto [earlier, rounds] : rest) play_block(own, earlier, rounds, player, [](const auto&...) {});
    own.seat.emplace(block, player);
    return player;
  }

  Game game;
  std::uint64_t seed;
  const LaneOps& ops;
  const std::atomic<bool>* stop;
  std::shared_ptr<const Openings> openings;
  ModeKernels kernels;  // empty for the plain kernel
  std::vector<std::unique_ptr<Worker>> workers;
};

Simulator::Simulator(const Game& game, std::uint64_t seed, std::string_view kernel, const RunControl& control,
                     std::shared_ptr<const Openings> openings)
    : state_(std::make_unique<State>(State{game, seed, lane_ops_named(kernel), control.stop, std::move(openings)})) {
  require_answers(game);
  if (kernel != kPlainKernel) state_->kernels = build_kernels(state_->game, state_->ops, control);
  state_->workers.resize(std::max(control.threads, 1));
}

Simulator::~Simulator() = default;

RoundState Simulator::look_at(int worker, std::uint64_t block, int rounds,
                              const std::function<void(const BlockOutcome&)>& look) try {
  State::Worker& own = state_->worker(worker);
  RoundState player = state_->player_before(own, block);
  if (rounds > 0)
    state_->play_block(own, block, rounds, player, [&](const BlockOutcome& outcome, const auto&) { look(outcome); });
  return player;
} catch (const Interrupted&) {
  state_->workers[worker].reset();
  throw;
}

bool Simulator::plays_plainly(ModeId mode) const {
  const ModeKernels& kernels = state_->kernels;
  return kernels.spins.empty() || (!kernels.spins[mode] && !kernels.plays_features(mode));
}

std::uint64_t Simulator::play(std::uint64_t first, std::uint64_t end, Tally& tally,
                              const std::function<bool(std::uint64_t)>& go_on) {
  BlockLedger ledger(state_->game, first / kBlockRounds, tally);
  // A task is a block, or with sessions a player.
  const bool by_player = state_->game.has_sessions();
  const auto task_of = [&](std::uint64_t round) {
    return by_player ? Player::of_block(round / kBlockRounds).index : round / kBlockRounds;
  };
  const auto start_of = [&](std::uint64_t task) {
    return std::clamp((by_player ? Player{task}.first_block() : task) * kBlockRounds, first, end);
  };
  const auto play_task = [&](int index, std::uint64_t offset) {
    const std::uint64_t task = task_of(first) + offset;
    bool wanted = true;
    const auto after_block = [&](std::uint64_t reached) {
      wanted = index == 0 ? go_on(reached) : state_->stop == nullptr || !*state_->stop;
    };
    return state_->try_rounds(index, start_of(task), start_of(task + 1), ledger, after_block) && wanted;
  };
  const std::uint64_t tasks = end > first ? task_of(end - 1) - task_of(first) + 1 : 0;
  run_tasks(tasks, static_cast<int>(state_->workers.size()), play_task);
  for (const auto& worker : state_->workers) {
    if (worker) ledger.take(worker->counter);
  }
  return std::min(end, ledger.end() * kBlockRounds);
}

}  // namespace reelmath
