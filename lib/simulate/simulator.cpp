#include "simulate/simulator.hpp"

#include <fmt/core.h>

#include <mutex>

#include "simulate/block_counter.hpp"
#include "simulate/lane_player.hpp"
#include "simulate/plain_player.hpp"
#include "simulate/simulate.hpp"
#include "support/parallel.hpp"
#include "support/wording.hpp"

namespace reelmath {
namespace {

constexpr std::string_view kPlainKernel = "plain";

const LaneOps& lane_ops_named(std::string_view kernel) {
  const std::vector<const LaneOps*> available = available_lane_ops();
  if (kernel.empty()) return *available.front();
  if (kernel == kPlainKernel) return *available.back();
  for (const LaneOps* ops : available) {
    if (ops->name == kernel) return *ops;
  }
  const std::vector<std::string> names = kernel_names();
  const std::vector<std::string_view> choices(names.begin(), names.end());
  throw InputError(fmt::format("there is no kernel \"{}\" on this processor: choose {}", kernel, list_of(choices)));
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
  };

  /// Each worker allocates on its own thread, so that its memory is near it and shares no cache line.
  Worker& worker(int index) {
    if (!workers[index]) workers[index] = std::make_unique<Worker>(Worker{new_player(), BlockCounter(game, ops)});
    return *workers[index];
  }

  std::unique_ptr<BlockPlayer> new_player() const {
    if (kernels.empty()) return std::make_unique<PlainPlayer>(game, seed);
    return std::make_unique<LanePlayer>(game, seed, kernels, ops);
  }

  void play_block(Worker& own, std::uint64_t block, int rounds) const {
    const BlockOutcome* outcome = nullptr;
    try {
      outcome = &own.player->play(block, rounds);
    } catch (const InputError&) {
      if (kernels.empty()) throw;
      own.player = new_player();
    }
    if (outcome != nullptr) return own.counter.add(block, *outcome);
    // A kernel meets a fault ahead of its round, and has less room for a win. The plain evaluator has the last word.
    own.counter.add(block, PlainPlayer(game, seed).play(block, rounds));
  }

  Game game;
  std::uint64_t seed;
  const LaneOps& ops;
  ModeKernels kernels;  // empty for the plain kernel
  std::vector<std::unique_ptr<Worker>> workers;
};

Simulator::Simulator(const Game& game, std::uint64_t seed, std::string_view kernel, const RunControl& control)
    : state_(std::make_unique<State>(State{game, seed, lane_ops_named(kernel)})) {
  if (kernel != kPlainKernel) state_->kernels = build_kernels(state_->game, control);
  state_->workers.resize(std::max(control.threads, 1));
}

Simulator::~Simulator() = default;

std::uint64_t Simulator::play(std::uint64_t first, std::uint64_t end, Tally& tally,
                              const std::function<bool(std::uint64_t)>& go_on) {
  std::mutex tally_mutex;
  const auto play_task = [&](int index, std::uint64_t task) {
    State::Worker& worker = state_->worker(index);
    const std::uint64_t start = first + task * kBlockRounds;
    const std::uint64_t rounds = std::min(kBlockRounds, end - start);
    state_->play_block(worker, start / kBlockRounds, static_cast<int>(rounds));
    if (worker.counter.is_full()) {
      const std::scoped_lock lock(tally_mutex);
      worker.counter.empty_into(tally);
    }
    return index != 0 || go_on(start + rounds);
  };
  const std::uint64_t blocks = (end - first + kBlockRounds - 1) / kBlockRounds;
  const std::uint64_t played = run_tasks(blocks, static_cast<int>(state_->workers.size()), play_task);
  for (const auto& worker : state_->workers) {
    if (worker) worker->counter.empty_into(tally);
  }
  return std::min(end, first + played * kBlockRounds);
}

}  // namespace reelmath
