// Part of feature_player.cpp: the same draw in many lanes.

/// The places of some draws that a keyed spin makes as its reels land.
class KeyedPlaces {
 public:
  HWY_INLINE int operator()(int lane, int item) const {
    return places_[item / SharedWord::kDraws][lane][item % SharedWord::kDraws];
  }

  /// At most two words.
  [[gnu::noinline]] void draw(std::span<const FourDraws> draws, const Column& keys, Lanes lanes) {
    for (std::size_t i = 0; i < draws.size(); ++i) {
      const FourDraws& four = draws[i];
      alignas(64) std::array<std::uint64_t, kSeats> words;
      for (int lane = 0; lane < kSeats; ++lane) words[lane] = derive(keys[lane], four.label);
      const Lanes unsettled(
          take_tickets(words.data(), std::bit_cast<std::uint64_t>(four.totals), places_[i].front().data()));
      for (const int lane : four.has_large ? lanes : lanes& unsettled) draw_alone(four, keys[lane], places_[i][lane]);
    }
  }

 private:
  using Four = std::array<std::uint16_t, SharedWord::kDraws>;

  static void draw_alone(const FourDraws& four, std::uint64_t key, Four& places) {
    for (int part = 0; part < SharedWord::kDraws; ++part) {
      const Weights* weights = four.weights[part];
      const std::uint64_t ticket = weights != nullptr ? ticket_of_spin(key, four.names[part], weights->total()) : 0;
      places[part] = weights == nullptr || weights->total() <= kMostTickets ? ticket : weights->owner_of(ticket);
    }
  }

  alignas(64) std::array<std::array<Four, kSeats>, 2> places_{};
};

/// Draws cells of the lanes' boards from the odds of their reels.
class OddsDrawer {
 public:
  explicit OddsDrawer(Bank& bank) : bank_(bank) {}

  /// Those that are on such reels.
  [[gnu::noinline]] void draw(SomeLanes auto lanes, const Column& cells) {
    Bank& bank = bank_;
    const ReelTables& strips = bank.tables->strips;
    const Column& sets = bank[kReelSet];
    if (bank.later_draws.are_keyed && !strips.odds_boards.empty()) lanes = draw_boards(lanes, cells);
    std::uint16_t* end = listed_.data();
    for (const int lane : lanes)
      end = list_lanes(cells[lane] & bits_of(strips.of_sets[sets[lane]].odds_reels), kPackedCells * lane, end);
    const std::span<const std::uint16_t> listed(listed_.data(), end);
    if (!bank.later_draws.are_keyed) return draw_lone_cells(listed);
    for (const int entry : listed) Seat(bank, entry / kPackedCells).draw_odds(entry % kPackedCells);
  }

 private:
  /// Returns the lanes that this does not settle.
  template <SomeLanes Some>
  HWY_INLINE Some draw_boards(Some lanes, const Column& cells) {
    Bank& bank = bank_;
    const OddsBoard* const odds = bank.tables->strips.odds_boards.data();
    const Column& sets = bank[kReelSet];
    const Column& keys = bank[kSpinKey];
    const Column& tumbles = bank[kTumbles];
    return lanes.passing([&](int lane) HWY_ATTR {
      return !draw_board(odds[sets[lane]], keys[lane], static_cast<int>(tumbles[lane]), cells_of(cells[lane]),
                         bank.boards[lane]);
    });
  }

  /// Each has a generator of its own, and those are worked out side by side.
  HWY_INLINE void draw_lone_cells(std::span<const std::uint16_t> listed) {
    constexpr std::size_t kAtOnce = 64;
    Bank& bank = bank_;
    const Column& sets = bank[kReelSet];
    const Column& numbers = bank[kSpinKey];
    const Column& tumbles = bank[kTumbles];
    const std::vector<StripTable>* const strips = bank.tables->strips.sets.data();
    for (std::size_t first = 0; first < listed.size(); first += kAtOnce) {
      const std::span<const std::uint16_t> some = listed.subspan(first, std::min(kAtOnce, listed.size() - first));
      for (std::size_t i = 0; i < some.size(); ++i) {
        const unsigned lane = some[i] / kPackedCells;
        words_[i] = label_of(
            {DrawName::Kind::kCell, static_cast<int>(tumbles[lane]), 0, position_of(some[i] % kPackedCells).key()});
        spins_[i] = numbers[lane];
      }
      const std::size_t count = (some.size() + 7) / 8 * 8;
      // In two loops, since the chain of steps is too long for the processor to overlap.
      for (std::size_t i = 0, key = bank.later_draws.key; i < count; ++i)
        words_[i] = lone_key(derive(key, words_[i]), spins_[i]);
      for (std::size_t i = 0; i < count; ++i) words_[i] = Generator(words_[i])();
      for (std::size_t i = 0; i < some.size(); ++i) {
        const unsigned lane = some[i] / kPackedCells;
        const unsigned cell = some[i] % kPackedCells;
        const StripTable& odds = strips[sets[lane]][cell / kPackedSide];
        const Uint128 product = Uint128{words_[i]} * odds.stops.total;
        if (odds.stops.total > kMostTickets || static_cast<std::uint64_t>(product) < odds.stops.total) [[unlikely]] {
          Seat(bank, static_cast<int>(lane)).draw_odds(static_cast<int>(cell));
        } else {
          bank.boards[lane].cells[cell] = odds.symbols.row(0)[static_cast<std::uint64_t>(product >> 64)];
        }
      }
    }
  }

  Bank& bank_;
  std::array<std::uint16_t, (kSeats + 1) * kPackedCells> listed_{};  // kPackedCells × the lane + the cell
  alignas(64) std::array<std::uint64_t, 64> words_{};
  alignas(64) std::array<std::uint64_t, 64> spins_{};
};
