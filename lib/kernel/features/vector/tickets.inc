// Part of feature_player.cpp: the tickets of keyed spins, for one instruction set.

#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_AVX2

/// Turns each 16 bits of 64 words into a ticket, as `ticket_of_spin` does, with the four totals in one word. Returns a
/// bit for each word that those bits do not settle.
HWY_INLINE std::uint64_t take_tickets(const std::uint64_t* words, std::uint64_t totals, std::uint16_t* tickets) {
  const HalfVector total = hn::BitCast(kHalves, hn::Set(kWords, totals));
  alignas(64) std::array<std::int64_t, 64> carries;
  for (int at = 0; at < 64; at += kNumbersInVector) {
    const HalfVector bits = hn::BitCast(kHalves, hn::Load(kWords, words + at));
    hn::Store(hn::MulHigh(bits, total), kHalves, tickets + 4 * at);
    hn::Store(hn::BitCast(kWins, hn::SaturatedSub(bits * total, hn::Zero(kHalves) - total)), kWins, &carries[at]);
  }
  return nonzero_among(carries.data());
}

template <int kGroups>
HWY_INLINE bool draw_groups(const OddsBoard& odds, std::uint64_t spin_key, int evaluation, std::uint8_t* symbols) {
  constexpr hn::ScalableTag<std::int16_t> kDraws;
  constexpr int kVectors = kGroups / kNumbersInVector;
  constexpr int kStep = kWidth / 2;
  const WordVector key = hn::Set(kWords, spin_key + label_of({.evaluation = evaluation}) * kSplitMixStep);
  std::array<hn::Vec<decltype(kDraws)>, kVectors> bits;
  std::array<hn::Vec<decltype(kDraws)>, kVectors> drawn;
  unrolled<0, kVectors>([&](int i) HWY_ATTR {
    bits[i] = hn::BitCast(kDraws, split_mix(key + hn::Load(kWords, &odds.inputs[i * kNumbersInVector]))) ^
              hn::Set(kDraws, INT16_MIN);
    drawn[i] = hn::Load(kDraws, &odds.first[i * kStep]);
  });
  auto nearest = hn::Set(kHalves, 1);
  for (const OddsBoard::Step& step : odds.steps) {
    unrolled<0, kVectors>([&](int i) HWY_ATTR {
      const auto bound = hn::Load(kDraws, &step.bounds[i * kStep]);
      drawn[i] = hn::IfThenElse(hn::Gt(bits[i], bound), hn::Load(kDraws, &step.symbols[i * kStep]), drawn[i]);
      nearest = hn::Min(nearest, hn::BitCast(kHalves, bits[i] ^ bound));
    });
  }
  constexpr hn::Rebind<std::uint8_t, decltype(kDraws)> kSymbols;
  if constexpr (kGroups == kPackedSide) {
    unrolled<0, kVectors>([&](int i) HWY_ATTR {
      const auto reels = hn::BitCast(hn::Rebind<std::uint32_t, decltype(kWords)>(), hn::DemoteTo(kSymbols, drawn[i]));
      hn::Store(hn::BitCast(kBytes, hn::PromoteTo(kWords, reels)), kBytes, symbols + i * kWidth);
    });
  } else {
    unrolled<0, kVectors / 2>([&](int i) HWY_ATTR {
      hn::Store(hn::ConcatEven(kBytes, hn::BitCast(kBytes, drawn[2 * i + 1]), hn::BitCast(kBytes, drawn[2 * i])),
                kBytes, symbols + i * kWidth);
    });
  }
  return hn::AllFalse(kHalves, hn::Eq(nearest, hn::Zero(kHalves)));
}

/// Draws those cells from their odds, as `ticket_of_spin` does. Returns false where 16 bits do not settle them.
HWY_INLINE bool draw_board(const OddsBoard& odds, std::uint64_t spin_key, int evaluation, Bitboard cells,
                           PackedBoard& board) {
  PackedBoard drawn;
  const bool is_settled = odds.is_tall ? draw_groups<2 * kPackedSide>(odds, spin_key, evaluation, drawn.cells.data())
                                       : draw_groups<kPackedSide>(odds, spin_key, evaluation, drawn.cells.data());
  blend(cells, drawn, board, board);
  return is_settled;
}

#else

inline std::uint64_t take_tickets(const std::uint64_t* words, std::uint64_t totals, std::uint16_t* tickets) {
  std::uint64_t unsettled = 0;
  for (int i = 0; i < 4 * 64; ++i) {
    const std::uint64_t total = totals >> i % 4 * 16 & 0xFFFF;
    const std::uint64_t product = (words[i / 4] >> i % 4 * 16 & 0xFFFF) * total;
    tickets[i] = product >> 16;
    unsettled |= static_cast<std::uint64_t>((product & 0xFFFF) + total > 0x10000) << i / 4;
  }
  return unsettled;
}

inline bool draw_board(const OddsBoard& /*odds*/, std::uint64_t /*spin_key*/, int /*evaluation*/, Bitboard /*cells*/,
                       PackedBoard& /*board*/) {
  return false;
}

#endif
