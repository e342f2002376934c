// Part of feature_player.cpp: one lane of the bank, for all that is done to one board at a time.

/// A number for each cell, most of which are at one start.
struct Grid {
  Bitboard changed() const { return cells_of(changed_cells); }
  Scaled operator[](int cell) const { return has_cell(changed(), cell) ? numbers[cell] : start; }
  void set(int cell, Scaled number) const {
    numbers[cell] = number;
    changed_cells |= number_of(one_cell(cell));
  }
  void reset(Bitboard cells) const { changed_cells &= ~number_of(cells); }
  void move(int from, int to) const {
    const bool is_changed = has_cell(changed(), from);
    reset(one_cell(to) | one_cell(from));
    if (is_changed) set(to, numbers[from]);
  }

  Scaled start;
  std::int64_t& changed_cells;
  CellNumbers& numbers;
};

/// The rules that pass a line's sieves, for each sieve and line.
using SievedLines = std::array<PackedBoard::Bytes, RuleSieve::kMost>;

/// Its quick functions call the others on a copy of it, which lets the compiler keep it in registers.
class Seat {
 public:
  HWY_INLINE Seat(Bank& bank, int lane)
      : bank_(bank), tables_(*bank.tables), registers_(&bank.registers.data()->front() + lane), lane_(lane) {}

  HWY_INLINE PackedBoard& board() const { return bank_.boards[lane_]; }
  /// The board that lines, ways and clusters read.
  HWY_INLINE const PackedBoard& shown() const {
    return tables_.expansions.empty() ? board() : bank_.expanded_boards[lane_];
  }
  HWY_INLINE Finder on_board() const { return {board(), window()}; }

  // board.inc
  void deal_landed() const;
  void deal(Bitboard cells, int writer) const;
  void replace(Bitboard cells) const;
  void draw_odds(int cell) const;
  Scaled drawn_value(int cell, int writer = 0) const;
  void write_symbol(Bitboard cells, int symbol) const;
  void expand() const;

  // tumbles.inc
  void draw_top_odds(Bitboard cells) const;
  void drop_numbers(Bitboard gone) const;
  Bitboard fall_past_held(Bitboard gone) const;
  Bitboard slide_top_reel(Bitboard leaving) const;

  // wins.inc
  Multipliers read_boosts(bool after_tumbles) const;
  void find_ways(const RuleTable& rule, Bitboard matches) const;
  void pay_cluster(const RuleTable& rule, Bitboard cluster) const;
  void find_scatter(const RuleTable& rule, Bitboard cells) const;
  void settle(const OpenWin& win) const;
  void boost_wins() const;

  // lines.inc
  std::uint64_t sieve_lines(const LineGroup& group, SievedLines& sieved) const;
  void find_line(const LineGroup& group, int line, const SievedLines& sieved) const;

  // memory.inc
  void start_awards() const;
  void resume(const FeatureState& state) const;
  void resume(const OpenRound& round) const;
  void suspend(OpenRound& round) const;
  void stack_what_is_left(std::vector<Feature>& stack) const;
  void load_variables(logic::Lifetime lasts, const std::vector<logic::Value>& slots) const;
  std::vector<logic::Value> stored_variables(logic::Lifetime lasts) const;

  // instructions.inc
  logic::Value*& list(Register index) const { return bank_.lists[index * kSeats + lane_]; }
  logic::Value& item(Register list_index, Register index) const;
  bool next_item(const Instruction& now) const;
  Scaled summarize(Bitboard cells, logic::Op op, int grid_index) const;
  void track(TrackId id, Scaled number) const;
  void pay_by_logic(PrizeId prize, Scaled amount) const;
  void execute_on_cells(const Instruction& now) const;
  void execute_on_lists(const Instruction& now) const;
  void execute_draw(const Instruction& now) const;
  void execute_action(const Instruction& now) const;

  HWY_INLINE Grid grid(int index) const {
    const auto [changed, start] = bank_.program.grids[index];
    return {start, at(changed), bank_.grids[index * kSeats + lane_]};
  }

 private:
  struct Candidate {
    const PrizeTerms* terms = nullptr;
    Bitboard cells;
    int count = 0;
    Fraction wild_multiplier = 1;
  };

  struct Counted {
    int count = 0;
    Bitboard cells;
  };

  HWY_INLINE std::int64_t& at(Register index) const {
    return registers_[index * static_cast<std::ptrdiff_t>(sizeof(Column) / 8)];
  }
  HWY_INLINE Bitboard cells_in(Register index) const { return cells_of(at(index)); }
  HWY_INLINE Bitboard window() const { return cells_in(kWindow); }
  HWY_INLINE Bitboard held() const { return cells_in(kHeld); }
  HWY_INLINE int tumbles() const { return static_cast<int>(at(kTumbles)); }
  HWY_INLINE Grid values() const { return {0, at(kValued), bank_.grids[bytecode::kValues * kSeats + lane_]}; }
  HWY_INLINE Grid copies() const { return {bank_.scale, at(kCopied), bank_.grids[bytecode::kCopies * kSeats + lane_]}; }
  HWY_INLINE Notes& notes() const { return bank_.notes[lane_]; }
  HWY_INLINE const Mode& mode() const { return tables_.mode; }
  HWY_INLINE const Game& game() const { return bank_.kernel.game; }

  // board.inc
  std::uint64_t ticket(std::uint64_t total, const DrawName& draw_name) const;
  std::size_t draw(const DrawTable& table, const DrawName& draw_name) const;
  DrawName next_draw() const { return {.kind = DrawName::Kind::kLogic, .place = static_cast<int>(at(kDraws)++)}; }
  void draw_values(Bitboard cells, int writer = 0) const;
  std::vector<HeldCell> cells_as_held(Bitboard cells) const;

  // tumbles.inc
  void nudge(int reel, std::int64_t distance) const;
  void move_numbers(int from, int to) const;

  // wins.inc
  Fraction multiplier_on(const PrizeTerms& terms) const;
  const PrizeTerms* terms_for(const RuleTable& rule, int count) const;
  int source_of(int shown_cell) const;
  int with_copies(Bitboard shown_cells) const;
  Bitboard multiplying(Bitboard substituting) const;
  Fraction multiplier_of_wild(int shown_cell) const;
  Fraction wild_multiplier(Bitboard substituting) const;
  Counted count_scattered(Bitboard cells, const Counting& counting) const;
  Fraction weigh_ways(const RuleTable& rule, Bitboard run, Bitboard natural) const;
  void pay(const PrizeTerms& terms, Fraction factor, Bitboard cells, int count, int place) const;
  void pay_in_full(const PrizeTerms& terms, Fraction factor, Bitboard cells, int count, int place) const;
  void add_win(const OpenWin& win) const;
  void draw_award(const PrizeTerms& terms, int place) const;

  // evaluation.inc, since it finds all the wins again
  Fraction would_pay() const;

  // lines.inc
  Candidate candidate(const RuleTable& rule, Bitboard cells, Bitboard natural) const;
  void offer_on_line(const Finder& finder, const RuleTable& rule, Bitboard line, Candidate& best) const;
  void offer(const RuleTable& rule, const Candidate& next, Candidate& best) const;
  void contest_line(Bitboard line, int place, std::uint64_t rules) const;

  // memory.inc
  Feature feature_for(Grant grant) const;
  void add_award(Feature feature) const;
  logic::Value cue_of(Cue::Kind kind, const logic::Type& type, Register index) const;
  int advised_option(const bytecode::AdvisedChoice& choice) const;
  logic::Value stored(const logic::Type& type, Register index) const;

  // instructions.inc
  std::int64_t whole_in(Scaled number, std::int64_t least, std::int64_t most) const;
  void write_cell(int grid_index, int cell, Scaled number) const;
  Bitboard pick(Bitboard cells) const;
  int draw_weighted(const logic::Value& weights) const;

  Bank& bank_;
  const ModeTables& tables_;
  std::int64_t* registers_;  // its own, a column apart
  int lane_;
};
