// Part of feature_player.cpp: the kernel's face, and its spins that must be played one at a time, in the first lane.

class Player final : public FeaturePlayer {
 public:
  Player(const FeatureKernel& kernel, Batch& batch, Ledger& ledger)
      : bank_(kernel, batch, ledger), spins_(bank_), side_by_side_(bank_, spins_) {
    // A seat is always in some mode.
    bank_.enter((*std::ranges::find_if(kernel.modes, [](const auto& tables) { return tables != nullptr; }))->id);
  }

  void set_stream(ModeId mode, const LaneChance& chance, const LaterDraws& later, SpinNumber& next_spin) override {
    Stream& stream = bank_.streams[mode];
    stream.chance = &chance;
    stream.later_draws = later;
    stream.next_spin = &next_spin;
  }

  void load_session(const RoundState& player) override {
    seat().load_variables(logic::Lifetime::kSession, player.session_variables);
  }
  void store_session(RoundState& player) override {
    player.session_variables = seat().stored_variables(logic::Lifetime::kSession);
  }

  void play_first_spins(OpenRounds& open) override { side_by_side_.play_first_spins(open); }
  void play_keyed(std::uint64_t block_key, OpenRounds& open, bool from_starts) override {
    side_by_side_.play_keyed(block_key, open, from_starts);
  }

  void begin_round(const OpenRound& round) override {
    spins_.reset(bank_.tables->resets.of_round, OneLane(0));
    seat().resume(round);
  }

  Stint play_top(std::vector<Feature>& stack) override {
    enter(stack.back().mode);
    spins_.reset(bank_.tables->resets.of_feature, OneLane(0));
    seat().resume(stack.back().state);
    stack.pop_back();
    bank_[kRoundWin][0] = bank_.ledger.wins[bank_[kRound][0]];
    const Stint stint = play_stint();
    seat().stack_what_is_left(stack);
    return stint;
  }

  void play_first_features(OpenRound& round) override {
    const ModeId mode = bank_.kernel.game.start().mode;
    Ledger& ledger = bank_.ledger;
    enter(mode);
    for (;; ++round.round) {
      bank_[kRound][0] = round.round;
      spins_.begin_rounds(OneLane(0));
      const Stint stint = play_stint();
      ledger.wins[round.round] = checked_add(ledger.wins[round.round], stint.win);
      ledger.modes[mode].count(round.round, stint.spins);
      if (!bank_.awarded.empty() || round.round + 1 == std::ssize(ledger.wins)) return seat().suspend(round);
    }
  }

  void close_block() override {
    spins_.pay_later_lines();
    bank_.prizes.count();
    for (int id = 0; auto& calls : bank_.tracked) {
      for (int number = 0; number < Bank::kSmallTracked; ++number) {
        if (calls[number] > 0)
          bank_.ledger.tracked[{TrackId(id), bank_.fraction(number)}] += std::exchange(calls[number], 0);
      }
      ++id;
    }
  }

 private:
  Seat seat() { return {bank_, 0}; }

  void enter(ModeId mode) {
    bank_.enter(mode);
    spins_.reset(bank_.tables->resets.of_mode, OneLane(0));
  }

  /// Until the feature ends, or awards another.
  Stint play_stint() {
    const OneLane lane(0);
    for (int spins = 1;; ++spins) {
      spins_.begin_spins(lane);
      while (!spins_.play_board(lane).empty()) {
      }
      if (!spins_.end_spins(lane).empty() || !bank_.awarded.empty()) return {bank_.stint_wins()[0], spins};
    }
  }

  Bank bank_;
  Spins spins_;
  SideBySide side_by_side_;
};
