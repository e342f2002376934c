#include "kernel/spin_kernel.hpp"

#include <algorithm>

#include "kernel/lines/line_letters.hpp"
#include "rules/spin.hpp"
#include "support/errors.hpp"

namespace reelmath {
namespace {

bool fits_lanes(const Game& game, ModeId id) {
  const Mode& mode = game.mode(id);
  const Shape shape(game, mode);
  const Effects effects = game.effects(id);
  if (!effects.within(kOfOneSpin - Effect::kLateBoosts - Effect::kSummedValues)) return false;
  if (game.machine().symbols.count() >= kTableSize || shape.cells() >= kTableSize) return false;
  if (effects.has_any({Effect::kTumbles, Effect::kClusters}) && !shape.fits_bitboard()) return false;
  if (tumbles_without_cells(game, id)) return false;
  return LineLetters::can_take(mode, effects, shape) && ReelStage::can_take(mode) &&
         mode.multiplier.values.size() <= kMostTickets;
}

}  // namespace

std::unique_ptr<SpinKernel> SpinKernel::build(const Game& game, ModeId mode, const LaneOps& ops,
                                              std::span<const PrizeId> noted) {
  if (!fits_lanes(game, mode)) return nullptr;
  try {
    std::unique_ptr<SpinKernel> kernel(new SpinKernel(game, mode, noted));
    const bool fits =
        kernel->add_stages({game, mode, kernel->mode_, kernel->shape_, kernel->factors_, kernel->payer_}, ops);
    return fits ? std::move(kernel) : nullptr;
  } catch (const InputError&) {
    return nullptr;  // The tables hold every win, and some win may be too large to count.
  }
}

SpinKernel::SpinKernel(const Game& game, ModeId mode, std::span<const PrizeId> noted)
    : mode_(game.mode(mode)),
      shape_(game, mode_),
      reels_(mode_, shape_),
      expansions_(mode_, shape_),
      factors_(mode_, shape_),
      payer_(game, mode, factors_, noted) {}

bool SpinKernel::add_stages(const StageContext& context, const LaneOps& ops) {
  if (mode_.pays_on_lines()) {
    stages_.push_back(make_line_stage(context, ops));
    if (!stages_.back()) return false;
  }
  for (const RuleId rule : context.rules_of(RuleKind::kWays)) {
    const Direction direction = mode_.rules[rule].direction;
    if (direction != Direction::kRight) stages_.push_back(make_ways_stage(context, rule, false));
    if (direction != Direction::kLeft) stages_.push_back(make_ways_stage(context, rule, true));
  }
  const std::vector<RuleId> clusters = context.rules_of(RuleKind::kCluster);
  for (std::size_t first = 0; first < clusters.size(); first += 8) {
    stages_.push_back(make_cluster_stage(
        context, std::span(clusters).subspan(first, std::min<std::size_t>(8, clusters.size() - first))));
  }
  // Those that wait for the last board come last, when it is known which boards tumble.
  for (const Timing timing : {Timing::kEachBoard, Timing::kAfterTumbles}) {
    for (const RuleId rule : context.rules_of(RuleKind::kScatter)) {
      if (mode_.rules[rule].timing == timing) stages_.push_back(make_scatter_stage(context, rule));
    }
  }
  return true;
}

struct SpinKernel::Steps {
  const SpinKernel& kernel;
  Batch& batch;

  void land() const {
    std::fill_n(batch.wins, batch.lanes, 0);
    batch.evaluation = 0;
    kernel.reels_.land(batch);
    kernel.factors_.land(batch);
  }
  void read_board() const {
    batch.check_stop();
    kernel.expansions_.run(batch);
    kernel.factors_.run(batch);
  }
  void find_wins() const {
    if (kernel.mode_.tumble) std::fill_n(batch.removed.begin(), batch.lanes, Bitboard());
    for (const auto& stage : kernel.stages_) stage->run(batch);
  }
  bool tumbles_on() const {
    const auto removed = std::span(batch.removed).first(batch.lanes);
    return kernel.mode_.tumble && !std::ranges::all_of(removed, &Bitboard::empty);
  }
  void tumble() const {
    kernel.reels_.tumble(batch);
    if (batch.evaluation < limits::kEvaluations) return;
    OneSpinChance chance(*batch.chance, batch.spin_number(0));
    throw_endless_tumble(kernel.mode_, Reels::land(kernel.mode_, {}, chance));
  }
  /// Lanes reach their last boards one by one, so the stages of `after_tumbles` rules have seen to them.
  void read_last_board() const {
    if (kernel.mode_.tumble) batch.origin = batch.counting_up;
  }
};

void SpinKernel::play(Batch& batch, const LaneChance& chance, SpinNumber first, std::span<std::int64_t> wins,
                      SpinEvents& events) const {
  std::vector<SpinEvent>& list = events.list;
  list.clear();
  events.boards.clear();
  batch.chance = &chance;
  batch.events = &events;
  const Steps steps{*this, batch};
  for (SpinNumber done = 0, count = 0; done < std::ssize(wins); done += count) {
    batch.first_spin = first + done;
    count = std::min({SpinNumber{kLanes}, kPageSpins - batch.first_spin % kPageSpins, std::ssize(wins) - done});
    batch.lanes = static_cast<int>(count);
    batch.wins = &wins[done];
    const auto earlier = std::ssize(list);
    play_boards(steps);
    if (!std::is_sorted(list.begin() + earlier, list.end())) std::sort(list.begin() + earlier, list.end());
  }
  for (const auto& stage : stages_) stage->settle(batch);
}

std::vector<HeldCell> SpinKernel::kept_cells(const SymbolSet& symbols, const std::uint8_t* board,
                                             Chance& chance) const {
  // Listing them first takes no branch on the symbols.
  std::array<Position, kTableSize> found;
  std::size_t count = 0;
  for (const Reel reel : mode_.reels()) {
    for (const Row row : Indices<Row>(shape_.rows)) {
      found[count] = {reel, row};
      count += static_cast<std::size_t>(symbols.contains(SymbolId(board[shape_.plane({reel, row})])));
    }
  }
  std::vector<HeldCell> cells;
  cells.reserve(shape_.cells());
  for (const Position at : std::span(found).first(count)) {
    cells.push_back({at, deal_cell(mode_, SymbolId(board[shape_.plane(at)]), at, 0, 0, chance)});
  }
  return cells;
}

}  // namespace reelmath
