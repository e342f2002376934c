// Part of feature_player.cpp: the steps of spin_order.hpp, for any lanes of the bank.

class Spins {
 public:
  explicit Spins(Bank& bank) : bank_(bank), hooks_(bank), reels_(bank), wins_(bank) {}

  HWY_INLINE void reset(const Resets::Starts& starts, SomeLanes auto lanes) {
    for (const auto& [index, number] : starts.numbers) fill(lanes, bank_[index], number);
    for (const Register index : starts.lists) {
      for (const int lane : lanes) *bank_.lists[index * kSeats + lane] = bank_.program.lists[index].start;
    }
  }

  /// For the first features of their rounds.
  HWY_INLINE void begin_rounds(SomeLanes auto lanes) {
    reset(bank_.tables->resets.of_round, lanes);
    reset(bank_.tables->resets.of_feature, lanes);
    fill(lanes, bank_[kSpinsLeft], bank_.kernel.game.start().spins);
    bank_.first |= lanes.as_lanes();
    bank_.hit = bank_.hit - lanes.as_lanes();
  }

  /// Steps 1 to 3.
  HWY_INLINE void begin_spins(SomeLanes auto lanes) {
    Bank& bank = bank_;
    const ModeTables& tables = *bank.tables;
    reels_.draw(lanes);
    reset(tables.resets.of_spin, lanes);
    if (tables.reads_spin_win) copy(lanes, bank[kWinBefore], bank[kWin]);
    if (tables.resets.counts_steps) limit_steps(lanes);
    if (bank.has(Hook::kFeatureStart)) start_features(lanes - nonzero(lanes, bank[kSpinsPlayed]));
    grow(lanes, bank[kSpinsLeft], -1);
    if (tables.resets.counts_spins_played) grow(lanes, bank[kSpinsPlayed], 1);
    run_without_boards(Hook::kSpinStart, lanes);
    reels_.land(lanes);
  }

  /// Steps 4 to 6. Returns the lanes that go on to another board.
  template <SomeLanes Some>
  HWY_INLINE Some play_board(Some lanes) {
    read_board(lanes);
    find_wins(lanes);
    const Some going = tumbles_on(lanes);
    if (!going.empty()) tumble(going);
    return going;
  }

  /// Steps 7 to 9. Returns the lanes whose features have ended.
  template <SomeLanes Some>
  HWY_INLINE Some end_spins(Some lanes) {
    read_last_board(lanes);
    hooks_.run(Hook::kSpinEnd, lanes);
    if (bank_.tables->holds_cells) draw_values(bank_, lanes, bank_[kHeld]);
    const Some ended = lanes - nonzero(lanes, bank_[kSpinsLeft]);
    if (bank_.tables->effects.has(Effect::kClosingRules) && !ended.empty())
      find_late_wins(Timing::kAfterFeature, ended);
    hooks_.run(Hook::kFeatureEnd, ended);
    close_accounts(lanes);
    return ended;
  }

  void pay_later_lines() {
    for (const Stream& stream : bank_.streams) {
      if (stream.put_by && stream.put_by->count > 0) stream.later_lines->pay(*stream.put_by, bank_.batch, bank_.ledger);
    }
  }

 private:
  /// Half of a round's steps are left for the modes that count none.
  HWY_INLINE void limit_steps(SomeLanes auto lanes) {
    lanes.set(bank_[kStepLimit], [&steps = bank_[kSteps]](int lane) HWY_ATTR {
      return std::min(wrapping_add(steps[lane], limits::kStepsInSpin), limits::kStepsInRound / 2);
    });
  }

  HWY_INLINE void start_features(SomeLanes auto lanes) {
    run_without_boards(Hook::kFeatureStart, lanes);
    require((lanes - nonzero(lanes, bank_[kSpinsLeft])).empty());
  }

  HWY_INLINE void run_without_boards(Hook hook, SomeLanes auto lanes) {
    if (!bank_.has(hook)) return;
    bank_.has_boards = false;
    hooks_.run(hook, lanes);
    bank_.has_boards = true;
  }

  HWY_INLINE void read_board(SomeLanes auto lanes) {
    Bank& bank = bank_;
    const WholeFactors& factors = bank.tables->factors;
    hooks_.run(Hook::kBoard, lanes);
    if (bank.tables->has_early_boosts) {
      for (const int lane : lanes) bank.notes[lane].boosts = Seat(bank, lane).read_boosts(false);
    }
    if (!factors.varies) return;
    if (factors.drawn.size() > 1 || bank.tables->mode.meter)
      multiply(lanes, bank[kBoardFactor], bank[kDrawnFactor], bank[kMeter]);
    multiply(lanes, bank[kFactor], bank[kBoardFactor], bank[kTumbleFactor]);
    if (factors.by_logic) multiply(lanes, bank[kFactor], bank[kFactor], bank[kMultiplier]);
  }

  HWY_INLINE void find_wins(SomeLanes auto lanes) {
    Bank& bank = bank_;
    const bool is_read = bank.has(Hook::kPaid);
    if (is_read || !bank.tables->has_one_board) fill(lanes, bank[kWon], 0);
    if (is_read) fill(lanes, bank[kHasWon], 0);
    if (bank.tables->reads_spin_win) copy(lanes, bank[kBoardWin], bank[kWin]);
    wins_.find_wins(lanes);
    finish_wins(lanes);
    if (is_read && bank.tables->reads_spin_win) subtract(lanes, bank[kBoardWin], bank[kWin], bank[kBoardWin]);
  }

  HWY_INLINE void find_late_wins(Timing timing, SomeLanes auto lanes) {
    wins_.find_scatters(timing, lanes);
    finish_wins(lanes);
  }

  HWY_INLINE void finish_wins(SomeLanes auto lanes) {
    while (!(lanes & bank_.unjudged).empty()) judge_next_wins(lanes & bank_.unjudged);
    for (const int lane : lanes& bank_.rule_awards) Seat(bank_, lane).start_awards();
  }

  /// Runs on_win for one win of each lane. Their order cannot matter.
  [[gnu::noinline]] void judge_next_wins(SomeLanes auto lanes) {
    Bank& bank = bank_;
    for (const int lane : lanes) {
      const OpenWin& win = bank.notes[lane].unjudged.back();
      bank[kWinCells][lane] = number_of(win.cells);
      bank[kWinCount][lane] = win.count;
      bank[kWinName][lane] = win.terms->name;
    }
    fill(lanes, bank[kWinMultiplier], bank.scale);
    hooks_.run(Hook::kWin, lanes);
    for (const int lane : lanes) {
      std::vector<OpenWin>& wins = bank.notes[lane].unjudged;
      wins.back().ticks = bank.product(wins.back().ticks, bank[kWinMultiplier][lane]);
      Seat(bank, lane).settle(wins.back());
      wins.pop_back();
      bank.unjudged = bank.unjudged - Lanes(std::uint64_t{wins.empty()} << lane);
    }
  }

  template <SomeLanes Some>
  HWY_INLINE Some tumbles_on(Some lanes) {
    Bank& bank = bank_;
    Column& leaving = bank[kLeaving];
    if (bank.tables->has_one_board) {
      hooks_.run(Hook::kPaid, lanes);
      return lanes - lanes;
    }
    bank.tables->mode.tumble ? copy(lanes, leaving, bank[kWon]) : fill(lanes, leaving, 0);
    hooks_.run(Hook::kPaid, lanes);
    if (bank.tables->holds_cells)
      lanes.set(leaving, [&, &held = bank[kHeld]](int lane) HWY_ATTR { return leaving[lane] & ~held[lane]; });
    return lanes.where([&, &again = bank[kAgain]](int lane) HWY_ATTR { return leaving[lane] | again[lane]; });
  }

  HWY_INLINE void tumble(SomeLanes auto lanes) {
    Bank& bank = bank_;
    Column& tumbles = bank[kTumbles];
    draw_values(bank, lanes, bank[kWindow]);
    grow(lanes, tumbles, 1);
    forbid(lanes, [&](int lane) HWY_ATTR { return is_above(tumbles[lane], limits::kEvaluations - 1); });
    if (const std::vector<std::int64_t>& factors = bank.tables->factors.tumble; factors.size() > 1) {
      for (const int lane : lanes)
        bank[kTumbleFactor][lane] = factors[std::min(tumbles[lane], std::ssize(factors) - 1)];
    }
    if (bank.has(Hook::kPaid)) {
      fill(lanes, bank[kAgain], 0);
      lanes = nonzero(lanes, bank[kLeaving]);
    }
    if (!lanes.empty()) reels_.fall(lanes);
  }

  HWY_INLINE void read_last_board(SomeLanes auto lanes) {
    if (bank_.tables->effects.has(Effect::kLateRules)) find_late_wins(Timing::kAfterTumbles, lanes);
    for (const int lane : lanes& bank_.unboosted) Seat(bank_, lane).boost_wins();
  }

  HWY_INLINE void close_accounts(SomeLanes auto lanes) {
    Bank& bank = bank_;
    Column& spins = bank[kSpinsInRound];
    for (const int lane : lanes&(bank.first & bank.hit)) bank.ledger.first_spin_hits[bank[kRound][lane]] = 1;
    bank.first = bank.first - lanes.as_lanes();
    grow(lanes, spins, 1);
    forbid(lanes,
           [&, most = std::int64_t{bank.kernel.most_spins}](int lane) HWY_ATTR { return is_above(spins[lane], most); });
    if (!bank.tables->resets.counts_steps) return;
    forbid(lanes, [&steps = bank[kSteps], &limit = bank[kStepLimit]](int lane)
                      HWY_ATTR { return is_above(steps[lane], limit[lane]); });
  }

  Bank& bank_;
  Hooks hooks_;
  BankReels reels_;
  WinFinder wins_;
};
