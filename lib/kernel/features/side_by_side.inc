// Part of feature_player.cpp: keeping the lanes filled with the features of many rounds.
//
// A lane whose spin has ended starts its next while the others tumble, and one whose feature has ended takes the next
// that waits for the mode. So nearly every lane has a board at each step.

class SideBySide {
 public:
  SideBySide(Bank& bank, Spins& spins) : bank_(bank), spins_(spins), queues_(bank.streams.size()) {}

  void play_first_spins(OpenRounds& open) {
    begin(open, std::nullopt, true);
    play(game().start().mode, Source::kStarts);
  }

  void play_keyed(std::uint64_t block_key, OpenRounds& open, bool from_starts) {
    begin(open, block_key, from_starts);
    for (int index = 0; index < open.size(); ++index) queue_up(index);
    for (;;) {
      const auto fullest = std::ranges::max_element(queues_, {}, &std::vector<int>::size);
      if (!long_rounds_.empty()) {
        play(open[long_rounds_.back()].stack.back().mode, Source::kLongRound);
      } else if (next_start_ < std::ssize(bank_.ledger.wins)) {
        play(game().start().mode, Source::kStarts);
      } else if (!fullest->empty()) {
        play(ModeId(fullest - queues_.begin()), Source::kQueue);
      } else {
        return;
      }
    }
  }

 private:
  enum class Source { kStarts, kQueue, kLongRound };

  /// Past these, a round is played to its end before the others. One that never ends is then soon found, in little
  /// memory.
  static constexpr int kLongSpins = 1024;
  static constexpr std::size_t kLongStack = 32;

  const Game& game() const { return bank_.kernel.game; }

  void begin(OpenRounds& open, std::optional<std::uint64_t> block_key, bool from_starts) {
    open_ = &open;
    block_key_ = block_key;
    next_start_ = from_starts ? 0 : static_cast<int>(bank_.ledger.wins.size());
    stacked_ = 0;
  }

  void queue_up(int index) {
    const OpenRound& round = (*open_)[index];
    if (round.stack.empty()) return;
    require(round.stack.size() <= limits::kSpinsInRound / 2);
    const bool is_long = round.spins > kLongSpins || round.stack.size() > kLongStack;
    (is_long ? long_rounds_ : queues_[round.stack.back().mode]).push_back(index);
  }

  /// Plays features of the mode until the source has no more.
  void play(ModeId mode, Source source) {
    require(bank_.kernel.takes(mode));
    bank_.enter(mode, block_key_);
    spins_.reset(bank_.tables->resets.of_mode, Lanes::all());
    bank_.cursors = {};
    Lanes busy = source == Source::kLongRound ? seat_waiting(Lanes::only(0), long_rounds_) : Lanes();
    for (Lanes going;;) {
      if (source == Source::kStarts && long_rounds_.empty()) busy |= seat_starts(Lanes::all() - busy);
      if (source == Source::kQueue && long_rounds_.empty()) busy |= seat_waiting(Lanes::all() - busy, queues_[mode]);
      if (busy.empty()) return;
      bank_.batch.check_stop();
      const Lanes finished = play_step(busy, going);
      bank_.ledger.modes[mode].spins += (busy - going).count();
      const Lanes leaving = block_key_ ? finished | ((busy - going) & bank_.awarded) : busy - going;
      leave(leaving, finished);
      busy = busy - leaving;
    }
  }

  /// Plays a board in each lane. `going` are those in mid-spin, before and after. Returns those whose feature has
  /// ended.
  [[gnu::noinline]] Lanes play_step(Lanes busy, Lanes& going) {
    if (!(busy - going).empty()) spins_.begin_spins(busy - going);
    going = busy;
    // The rounds of a session must reach their hooks in order.
    do {
      going = spins_.play_board(going);
    } while (!going.empty() && game().has_sessions());
    return spins_.end_spins(busy - going);
  }

  Lanes seat_starts(Lanes free) {
    const int left = static_cast<int>(bank_.ledger.wins.size()) - next_start_;
    const Lanes seated =
        free.first(block_key_ ? left : std::min(left, Landings::kSpins - next_start_ % Landings::kSpins));
    if (seated.empty()) return seated;
    Column& rounds = bank_[kRound];
    for (int round = std::exchange(next_start_, next_start_ + seated.count()); const int lane : seated)
      rounds[lane] = round++;
    spins_.begin_rounds(seated);
    bank_.ledger.modes[bank_.tables->id].entries += seated.count();
    return seated;
  }

  Lanes seat_waiting(Lanes free, std::vector<int>& queue) {
    const Lanes seated = free.first(static_cast<int>(queue.size()));
    if (seated.empty()) return seated;
    spins_.reset(bank_.tables->resets.of_round, seated);
    spins_.reset(bank_.tables->resets.of_feature, seated);
    for (const int lane : seated) {
      OpenRound& round = (*open_)[open_rounds_[lane] = queue.back()];
      queue.pop_back();
      const Seat seat(bank_, lane);
      seat.resume(round);
      seat.resume(round.stack.back().state);
      round.stack.pop_back();
      if (std::ranges::count(round.modes, bank_.tables->id) > 0) continue;
      round.modes.push_back(bank_.tables->id);
      bank_.ledger.modes[bank_.tables->id].enter(round.round);
    }
    of_open_rounds_ |= seated;
    return seated;
  }

  void leave(Lanes lanes, Lanes finished) {
    const Column& rounds = bank_[kRound];
    const Column& wins = bank_.stint_wins();
    std::int64_t* const round_wins = bank_.ledger.wins.data();
    for (const int lane : nonzero(lanes, wins))
      round_wins[rounds[lane]] = checked_add(round_wins[rounds[lane]], wins[lane]);
    for (const int lane : (lanes - finished) | (lanes & (of_open_rounds_ | bank_.awarded))) put_aside(lane);
    of_open_rounds_ = of_open_rounds_ - lanes;
  }

  void put_aside(int lane) {
    if (!of_open_rounds_.has(lane)) {
      open_rounds_[lane] = open_->size();
      open_->add(static_cast<int>(bank_[kRound][lane]), 0, bank_.tables->id);
    }
    OpenRound& round = (*open_)[open_rounds_[lane]];
    Seat(bank_, lane).suspend(round);
    if (block_key_) return queue_up(open_rounds_[lane]);
    require((stacked_ += round.stack.size()) <= limits::kSpinsInRound);
  }

  Bank& bank_;
  Spins& spins_;
  OpenRounds* open_ = nullptr;
  std::optional<std::uint64_t> block_key_;
  int next_start_ = 0;
  std::size_t stacked_ = 0;  // after numbered first spins

  // Indices of open rounds
  Indexed<ModeId, std::vector<int>> queues_;  // by the mode of the next feature
  std::vector<int> long_rounds_;
  std::array<int, kSeats> open_rounds_{};  // in the lanes that play one:
  Lanes of_open_rounds_;
};
