// Part of feature_player.cpp: the state of the kernel, which the other parts work on.

using bytecode::Code;
using bytecode::Instruction;
using bytecode::Register;
using logic::Hook;
using enum bytecode::Kept;

/// A number of logic, or a cell's value, times the program's scale.
using Scaled = std::int64_t;

HWY_INLINE std::int64_t exactly(Int128 dividend, std::int64_t divisor) {
  const auto narrow = static_cast<std::int64_t>(dividend);
  if (narrow == dividend && narrow % divisor == 0) return narrow / divisor;
  require(dividend % divisor == 0);
  return Fraction::reduced(dividend / divisor, 1).numerator();
}

/// The tick is so small that every factor of a win leaves it whole.
HWY_INLINE std::int64_t times(std::int64_t ticks, Fraction factor) {
  if (factor.is_whole()) [[likely]]
    return checked_multiply(ticks, factor.numerator());
  return exactly(Int128{ticks} * factor.numerator(), factor.denominator());
}

struct alignas(64) CellNumbers : std::array<Scaled, kPackedCells> {};

/// A win whose amount waits for on_win, or for the boosts of the last board.
struct OpenWin {
  const PrizeTerms* terms;
  std::int64_t ticks;
  Bitboard cells;
  int count;
  bool is_payout;  // that the game counts
};

struct RuleAward {
  int order;
  int place;
  Grant grant;
};

/// What one lane needs beside its registers, in the modes that use it.
struct alignas(64) Notes {
  Bitboard expanded;
  Multipliers boosts;  // of the board
  std::vector<OpenWin> unjudged;
  std::vector<OpenWin> unboosted;
  std::vector<RuleAward> rule_awards;
  std::vector<Feature> awarded;
  Feature award;                                                 // which logic is putting together
  std::array<std::uint8_t, kPackedCells> sources{};              // of the expanded cells
  std::array<std::uint8_t, limits::kTransforms> replacements{};  // the symbol that each writes
};

/// Where a mode's boards come from, and where they go.
struct Stream {
  const ModeTables* tables = nullptr;
  std::unique_ptr<Landings> landings;
  const LaterLines* later_lines = nullptr;
  std::unique_ptr<LaterLines::Boards> put_by;

  // Of numbered spins
  const LaneChance* chance = nullptr;
  LaterDraws later_draws;
  SpinNumber* next_spin = nullptr;
};

/// Wins on their way to the counts of their prizes. Counting each at once would make the next wait for its address.
class PrizeLog {
 public:
  explicit PrizeLog(Batch& batch) : batch_(batch) {}

  HWY_INLINE void add(PrizeId prize, std::int64_t ticks) {
    prizes_[size_] = prize.value();
    ticks_[size_] = ticks;
    if (++size_ == kMost) [[unlikely]]
      count();
  }

  [[gnu::noinline]] void count() {
    PrizeCount* const counts = std::span(batch_.prizes).data();
    const std::int64_t* ticks = ticks_.data();
    for_each_read_ahead<int>(std::span(prizes_).first(std::exchange(size_, 0)),
                             [&](std::size_t prize) { counts[prize].add(1, static_cast<std::uint64_t>(*ticks++)); });
  }

 private:
  static constexpr unsigned kMost = 64;

  Batch& batch_;
  unsigned size_ = 0;
  std::array<int, kMost> prizes_{};
  std::array<std::int64_t, kMost> ticks_{};
};

class WinFinder;

/// A row of machines, all in one mode. Each lane plays a feature of its own round.
struct Bank {
  Bank(const FeatureKernel& of, Batch& lanes, Ledger& block)
      : kernel(of),
        program(of.program),
        batch(lanes),
        ledger(block),
        streams(of.modes.size()),
        scale(program.scale),
        registers(program.numbers.size()),
        grids(program.grids.size() * kSeats),
        tracked(of.game.declarations().tracks.size()) {
    for (std::size_t i = 0; i < registers.size(); ++i) registers[i].fill(program.numbers[i]);
    for (const auto& [start, is_written] : program.lists) {
      for (int lane = 0; lane < kSeats; ++lane)
        lists.push_back(is_written || lane == 0 ? &list_values.emplace_back(start) : lists.back());
    }
    for (const ModeId mode : streams.ids()) {
      if (kernel.takes(mode)) add_stream(mode);
    }
  }

  /// Numbered spins, or with a key those of that block.
  void enter(ModeId mode, std::optional<std::uint64_t> key = std::nullopt) {
    stream = &streams[mode];
    tables = stream->tables;
    hooks = program.entries[mode].data();
    block_key = key;
    later_draws = key ? LaterDraws{.are_keyed = true} : stream->later_draws;
  }

  Column& operator[](Register index) { return registers[index]; }
  /// What the features have added to their rounds since they took their seats.
  Column& stint_wins() { return registers[tables->counts_payouts ? kPayouts : kWin]; }
  bool has(Hook hook) const { return hooks[static_cast<int>(hook)].start >= 0; }

  HWY_INLINE Scaled scaled(std::int64_t whole) const { return checked_multiply(whole, scale); }
  HWY_INLINE std::int64_t whole(Scaled number) const { return scale == 1 ? number : exactly(number, scale); }
  HWY_INLINE Fraction fraction(Scaled number) const { return scale == 1 ? number : Fraction(number, scale); }
  HWY_INLINE std::int64_t product(std::int64_t a, Scaled b) const {
    return scale == 1 ? checked_multiply(a, b) : exactly(Int128{a} * b, scale);
  }

  std::array<PackedBoard, kSeats> boards;
  std::array<PackedBoard, kSeats> expanded_boards;
  std::array<Cursors, kSeats> cursors{};
  std::array<std::uint16_t, kSeats> top_cursors{};
  std::array<Notes, kSeats> notes;

  const FeatureKernel& kernel;
  const bytecode::Program& program;
  Batch& batch;
  Ledger& ledger;
  PrizeLog prizes{batch};
  Indexed<ModeId, Stream> streams;
  WinFinder* win_finder = nullptr;  // for `would_pay`
  std::int64_t scale;
  std::vector<Column> registers;
  std::vector<CellNumbers> grids;    // by grid and lane
  std::vector<logic::Value*> lists;  // by register and lane
  std::deque<logic::Value> list_values;

  // Of the mode
  Stream* stream = nullptr;
  const ModeTables* tables = nullptr;
  const bytecode::Entry* hooks = nullptr;
  std::optional<std::uint64_t> block_key;
  LaterDraws later_draws;

  // The lanes whose notes of that name are not empty
  Lanes unjudged;
  Lanes unboosted;
  Lanes rule_awards;
  Lanes awarded;

  Lanes first;  // at the first spin of their rounds
  Lanes hit;    // of those, the ones with a win or an award

  /// The calls of each track with each small number, which the ledger has yet to hear of.
  static constexpr int kSmallTracked = 256;
  std::vector<std::array<std::uint64_t, kSmallTracked>> tracked;

  bool has_boards = true;         // as the first two hooks have not
  std::optional<Fraction> trial;  // set while `would_pay` adds up the wins, and pays none

 private:
  void add_stream(ModeId mode) {
    Stream& added = streams[mode];
    added.tables = kernel.modes[mode].get();
    added.landings = std::make_unique<Landings>(*added.tables, batch.ops);
    added.later_lines = kernel.later_lines[mode].get();
    if (added.later_lines != nullptr) added.put_by = std::make_unique<LaterLines::Boards>(*added.later_lines);
  }
};
