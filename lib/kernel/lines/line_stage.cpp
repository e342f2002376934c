#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "kernel/lines/filtered_lines.hpp"
#include "kernel/lines/line_letters.hpp"
#include "kernel/lines/line_payer.hpp"

namespace reelmath {
namespace {

std::optional<PayTable> tabulate_pays(const std::vector<std::int64_t>& ticks) {
  const auto common = [](std::int64_t a, std::int64_t b) { return std::gcd(a, b); };
  const std::int64_t unit = std::accumulate(ticks.begin(), ticks.end(), std::int64_t{0}, common);
  if (unit == 0 || !std::in_range<std::uint32_t>(unit) || std::ssize(ticks) > kTableSize) return std::nullopt;
  const auto size = static_cast<int>(ticks.size());
  PayTable table{.low{.size = size}, .high{.size = size}, .unit = static_cast<std::uint32_t>(unit)};
  for (int code = 0; code < size; ++code) {
    const std::int64_t units = std::min<std::int64_t>(ticks[code] / unit, PayTable::kFull);
    table.low.bytes[code] = units % 256;
    table.high.bytes[code] = units / 256;
  }
  return table;
}

/// Reads lines by a RunTable. Where they only add to the spin's win, it pays and counts them in the vector lanes too.
class RunLines {
 public:
  /// The payer must outlive it.
  RunLines(const StageContext& context, RunTable table, const LinePayer& payer)
      : shape_(context.shape),
        payer_(payer),
        table_(std::move(table)),
        pays_(payer.only_adds() ? tabulate_pays(payer.ticks()) : std::nullopt) {
    for (const LineId id : context.mode.lines.ids()) lines_.emplace_back(context, id);
    // Neighbours then read the same planes, while those are in the cache.
    std::ranges::sort(lines_, {}, &LaneLine::planes);
    for (const LaneLine& line : lines_) planes_.push_back(line.planes);
  }

  void run(Batch& batch) const {
    batch.ops.map(table_.marks, std::span(batch.shown, shape_.cells()), batch.lanes, batch.scratch.data());
    if (pays_) return pay_in_lanes(batch);
    for_each_win(batch,
                 [&](const LaneLine& line, int lane, std::uint8_t code) { payer_.pay(batch, line, lane, code); });
  }

  /// Counts the codes that `run` has left in the batch's queue.
  void count_queued(Batch& batch) const {
    const std::span<std::uint8_t> queued(batch.code_queue.codes.data(), std::exchange(batch.code_queue.size, 0));
    batch.ops.count_codes(queued, std::span(batch.line_hits).first(payer_.ticks().size()));
  }

 private:
  /// Gives the codes of the next few lines, in scratch planes.
  std::span<const Plane> read(Batch& batch, std::size_t first_line) const {
    const auto lines = std::span(planes_).subspan(first_line, std::min(kLinesAtOnce, planes_.size() - first_line));
    Plane* const codes = &batch.scratch[shape_.cells()];
    batch.ops.read_runs(table_, batch.scratch.data(), lines, batch.lanes, codes);
    return {codes, lines.size()};
  }

  template <typename Visit>
  void for_each_win(Batch& batch, const Visit& visit) const {
    for (std::size_t line = 0; line < lines_.size();) {
      for (const Plane& codes : read(batch, line)) {
        for (const int lane : batch.select(codes, codes, codes)) visit(lines_[line], lane, codes[lane]);
        ++line;
      }
    }
  }

  void pay_in_lanes(Batch& batch) const {
    IndexPlane sums{};
    CodeQueue& queue = batch.code_queue;
    for (std::size_t first = 0; first < lines_.size(); first += kLinesAtOnce) {
      const std::span<const Plane> codes = read(batch, first);
      batch.ops.add_pays(*pays_, codes, batch.lanes, sums);
      queue.size = batch.ops.queue_codes(codes, batch.lanes, &queue.codes[queue.size]) - queue.codes.data();
      if (queue.size >= CodeQueue::kDue) count_queued(batch);
    }
    if (batch.ops.settle_pays(sums, pays_->unit, batch.lanes, batch.wins)) return;
    // Some win is too large for the vector lanes.
    for_each_win(batch, [&](const LaneLine& /*line*/, int lane, std::uint8_t code) {
      batch.wins[lane] += payer_.ticks()[code];
    });
  }

  const Shape& shape_;
  const LinePayer& payer_;
  RunTable table_;
  std::optional<PayTable> pays_;
  std::vector<LaneLine> lines_;
  std::vector<LinePlanes> planes_;  // of each line
};

/// Pays lines, by the quickest reader that suits both the rules and the instruction set.
class LineStage final : public RuleStage {
 public:
  LineStage(const StageContext& context, LineLetters letters, const LineAutomaton& automaton, RunMarks marks,
            LinePayer::Takes takes, std::size_t first_count)
      : letters_(std::move(letters)), payer_(context, automaton.outcomes, takes, first_count) {
    std::optional<RunTable> table;
    if (letters_.are_symbols()) table = build_run_table(marks, context, automaton, payer_.codes());
    if (table) {
      runs_.emplace(context, std::move(*table), payer_);
    } else {
      filtered_.emplace(context, automaton, payer_);
    }
  }

  bool may_overflow() const { return payer_.may_overflow(); }

  std::size_t end_of_counts() const { return payer_.end_of_counts(); }

  void make_room(Batch& batch) const {
    if (batch.line_hits.size() >= end_of_counts()) return;
    batch.line_hits.resize(end_of_counts());
    batch.line_factors.resize(end_of_counts());
  }

  void run(Batch& batch) const override {
    make_room(batch);
    if (runs_) return runs_->run(batch);
    filtered_->run(batch, letters_.spell(batch));
  }

  void settle(Batch& batch) const override {
    if (runs_) runs_->count_queued(batch);
    payer_.settle(batch);
  }

 private:
  LineLetters letters_;
  LinePayer payer_;
  std::optional<RunLines> runs_;
  std::optional<FilteredLines> filtered_;  // where the lines have no run table
};

/// For a mode whose factor may be 0. The second stage reads only the batches that have such a lane.
class VoidableLines final : public RuleStage {
 public:
  VoidableLines(std::unique_ptr<LineStage> multiplied, std::unique_ptr<LineStage> voided)
      : multiplied_(std::move(multiplied)), voided_(std::move(voided)) {}

  void run(Batch& batch) const override {
    voided_->make_room(batch);
    multiplied_->run(batch);
    if (batch.tumble_factor == 0 || std::count(batch.factor, batch.factor + batch.lanes, 0) > 0) voided_->run(batch);
  }

  void settle(Batch& batch) const override {
    multiplied_->settle(batch);
    voided_->settle(batch);
  }

 private:
  std::unique_ptr<LineStage> multiplied_;
  std::unique_ptr<LineStage> voided_;
};

std::unique_ptr<LineStage> stage_for(const StageContext& context, const LaneOps& ops, Fraction multiplier,
                                     LinePayer::Takes takes, std::size_t first_count = 0) {
  const LineLetters letters(context.mode, context.shape);
  const auto automaton = build_line_automaton(context.game, context.mode_id, multiplier, letters.alphabet());
  if (!automaton || automaton->outcomes.size() > 0xFFFF) return nullptr;
  auto stage = std::make_unique<LineStage>(context, letters, *automaton, ops.run_marks, takes, first_count);
  return stage->may_overflow() ? nullptr : std::move(stage);
}

}  // namespace

std::unique_ptr<RuleStage> make_line_stage(const StageContext& context, const LaneOps& ops) {
  using enum LinePayer::Takes;
  const FactorStage& factors = context.factors;
  if (factors.is_constant()) return stage_for(context, ops, factors.scale(), kAll);
  if (contest_depends_on_multiplier(context.mode)) return nullptr;
  auto multiplied = stage_for(context, ops, 1, factors.may_be_zero() ? kMultiplied : kAll);
  if (!multiplied || !factors.may_be_zero()) return multiplied;
  auto voided = stage_for(context, ops, 0, kVoided, multiplied->end_of_counts());
  return voided ? std::make_unique<VoidableLines>(std::move(multiplied), std::move(voided)) : nullptr;
}

}  // namespace reelmath
