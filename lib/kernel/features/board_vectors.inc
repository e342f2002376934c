// Part of feature_player.cpp: whole boards in vectors, for one instruction set.

/// The bits of a Bitboard for each of eight rules.
struct alignas(64) EightSets : std::array<std::uint64_t, 8> {};

#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_AVX2

constexpr int kVectorsInBoard = kPackedCells / kWidth;

constexpr int kNumbersInVector = static_cast<int>(hn::MaxLanes(kWins));
using Numbers = hn::Vec<decltype(kWins)>;

#if HWY_TARGET == HWY_AVX3_DL

HWY_INLINE hn::Mask<decltype(kWins)> mask_of(std::uint64_t bits) { return {static_cast<__mmask8>(bits)}; }

HWY_INLINE void store_where(std::uint64_t bits, Numbers numbers, std::int64_t* out) {
  hn::BlendedStore(numbers, mask_of(bits), kWins, out);
}

/// A bit for each of 64 numbers.
HWY_INLINE std::uint64_t nonzero_among(const std::int64_t* numbers) {
  const auto eight = [=](int at) HWY_ATTR {
    const __m512i loaded = hn::Load(kWins, numbers + at).raw;
    return _mm512_test_epi64_mask(loaded, loaded);
  };
  const auto sixteen = [=](int at) HWY_ATTR { return _mm512_kunpackb(eight(at + 8), eight(at)); };
  return _mm512_kunpackd(_mm512_kunpackw(sixteen(48), sixteen(32)), _mm512_kunpackw(sixteen(16), sixteen(0)));
}

#else

HWY_INLINE hn::Mask<decltype(kWins)> mask_of(std::uint64_t bits) {
  alignas(32) static constexpr auto kMasks = [] {
    std::array<std::array<std::int64_t, 4>, 16> masks{};
    for (int i = 0; i < 64; ++i) masks[i / 4][i % 4] = -(i / 4 >> i % 4 & 1);
    return masks;
  }();
  return hn::MaskFromVec(hn::Load(kWins, kMasks[bits % 16].data()));
}

/// A masked store is slow on many processors.
HWY_INLINE void store_where(std::uint64_t bits, Numbers numbers, std::int64_t* out) {
  hn::Store(hn::IfThenElse(mask_of(bits), numbers, hn::Load(kWins, out)), kWins, out);
}

HWY_INLINE std::uint64_t nonzero_among(const std::int64_t* numbers) {
  std::uint64_t zeros = 0;
  for (int at = 0; at < 64; at += kNumbersInVector) {
    const __m256i is_zero = hn::Eq(hn::Load(kWins, numbers + at), hn::Zero(kWins)).raw;
    zeros |= static_cast<std::uint64_t>(_mm256_movemask_pd(_mm256_castsi256_pd(is_zero))) << at;
  }
  return ~zeros;
}

#endif

/// Finds the cells of a board that show some symbols.
class Finder {
 public:
  HWY_INLINE Finder(const PackedBoard& board, Bitboard window) : window_(window) {
    alignas(16) static constexpr std::array<std::uint8_t, 16> kBitOfSixteen{1, 2, 4, 8, 16, 32, 64, 128};
    for (int i = 0; i < kVectorsInBoard; ++i) {
      // A byte shuffle reads only the low four bits of a symbol.
      symbols_[i] = hn::Load(kBytes, &board.cells[i * kWidth]);
      bits_[i] = hn::TableLookupBytes(hn::LoadDup128(kBytes, kBitOfSixteen.data()), hn::ShiftRight<4>(symbols_[i]));
    }
  }

  HWY_INLINE Bitboard operator()(const Selector& selector) const {
    const auto table = hn::LoadDup128(kBytes, selector.bytes.data());
    std::uint64_t found = 0;
    for (int i = 0; i < kVectorsInBoard; ++i)
      found |= mask_bits(kBytes, hn::TestBit(hn::TableLookupBytes(table, symbols_[i]), bits_[i])) << i * kWidth % 64;
    return cells_of(found) & window_;
  }

 private:
  std::array<hn::Vec<decltype(kBytes)>, kVectorsInBoard> symbols_;
  std::array<hn::Vec<decltype(kBytes)>, kVectorsInBoard> bits_;
  Bitboard window_;
};

/// Sets `into` to `from` in the cells, and to `rest` elsewhere.
HWY_INLINE void blend(Bitboard cells, const PackedBoard& from, const PackedBoard& rest, PackedBoard& into) {
  for (int at = 0; at < kPackedCells; at += kWidth) {
    const auto bytes = std::bit_cast<std::array<std::uint8_t, 8>>(bits_of(cells) >> at);
    const auto chosen = hn::IfThenElse(hn::LoadMaskBits(kBytes, bytes.data()), hn::Load(kBytes, &from.cells[at]),
                                       hn::Load(kBytes, &rest.cells[at]));
    hn::Store(chosen, kBytes, &into.cells[at]);
  }
}

HWY_INLINE void copy_board(const PackedBoard& from, PackedBoard& into) {
  for (int at = 0; at < kPackedCells; at += kWidth)
    hn::Store(hn::Load(kBytes, &from.cells[at]), kBytes, &into.cells[at]);
}

HWY_INLINE void fill_cells(Bitboard cells, int symbol, PackedBoard& board) {
  PackedBoard filled;
  for (int at = 0; at < kPackedCells; at += kWidth) hn::Store(hn::Set(kBytes, symbol), kBytes, &filled.cells[at]);
  blend(cells, filled, board, board);
}

/// Sets the rules that pass for each line, and returns the lines with any.
HWY_INLINE std::uint64_t filter_lines(const PackedBoard& board, const LineGroup& group, const RuleSieve& filter,
                                      PackedBoard::Bytes& passed) {
  std::uint64_t lines = 0;
  for (int at = 0; at < kPackedCells && group.all >> at != 0; at += kWidth) {
    auto rules = hn::Set(kBytes, 0xFF);
    for (int step = 0; step < RuleSieve::kReels; ++step) {
      const int reel = filter.reels[step];
      const auto column = hn::BitCast(kBytes, hn::Set(hn::ScalableTag<std::uint64_t>(), column_of(board, reel)));
      const auto symbols = hn::TableLookupBytes(column, hn::Load(kBytes, &group.rows[reel][at]));
      rules = hn::And(rules, hn::TableLookupBytes(hn::LoadDup128(kBytes, filter.rules[step].data()), symbols));
    }
    hn::StoreU(rules, kBytes, &passed[at]);
    lines |= mask_bits(kBytes, hn::Not(hn::Eq(rules, hn::Zero(kBytes)))) << at;
  }
  return lines & group.all;
}

HWY_INLINE Bitboard nth_cell(Bitboard cells, int index) {
  return cells_of(_pdep_u64(std::uint64_t{1} << index, bits_of(cells)));
}

#if HWY_TARGET == HWY_AVX3_DL

/// From a bit for each of eight rules in each cell, to the cells of each rule.
HWY_INLINE void sort_by_rule(const std::array<ByteVector, 1>& bits, int /*rules*/, EightSets& sets) {
  alignas(64) static constexpr auto kByRule = [] {
    PackedBoard::Bytes places{};
    for (int i = 0; i < kPackedCells; ++i) places[i] = i % 8 * 8 + i / 8;
    return places;
  }();
  alignas(16) static constexpr std::array<std::uint8_t, 16> kRowsReversed{7,  6,  5,  4,  3,  2,  1, 0,
                                                                          15, 14, 13, 12, 11, 10, 9, 8};
  // Transposes each reel's 8 × 8 bits. Every processor of this target has GFNI, though Highway 1.0 does not know it.
  __m512i by_reel;
  asm("vgf2p8affineqb $0, %2, %1, %0"
      : "=v"(by_reel)
      : "v"(hn::Set(kWords, 0x8040201008040201).raw),
        "v"(hn::TableLookupBytes(bits[0], hn::LoadDup128(kBytes, kRowsReversed.data())).raw));
  hn::Store(WordVector{_mm512_maskz_permutexvar_epi8(~0ULL, hn::Load(kBytes, kByRule.data()).raw, by_reel)}, kWords,
            sets.data());
}

#else

HWY_INLINE void sort_by_rule(const std::array<ByteVector, kVectorsInBoard>& bits, int rules, EightSets& sets) {
  for (int rule = 0; rule < 8 && rule < rules; ++rule) {
    const auto cells_in = [&](int half) HWY_ATTR {
      return std::uint64_t{
          static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_slli_epi16(bits[half].raw, 7 - rule)))};
    };
    sets[rule] = cells_in(0) | cells_in(1) << 32;
  }
}

#endif

/// Calls `use` with a function that sets the cells of a board that match each of so many rules.
HWY_INLINE void with_sorter(const SymbolTable& rule_bits, int rules, const auto& use) {
  with_pages<1>(rule_bits.size, [&]<int kPages>() HWY_ATTR {
    use([rules, lookup = Pages<kPages>(rule_bits.bytes.data())](const PackedBoard& board, EightSets& sets) HWY_ATTR {
      std::array<ByteVector, kVectorsInBoard> bits;
      for (int i = 0; i < kVectorsInBoard; ++i) bits[i] = lookup(hn::Load(kBytes, &board.cells[i * kWidth]));
      sort_by_rule(bits, rules, sets);
    });
  });
}

/// Moves each cursor up by its reel's number of cells.
HWY_INLINE void raise(Cursors& cursors, Bitboard cells, const Cursors& lengths) {
  constexpr hn::Full128<std::uint16_t> kReels;
  const auto rows = hn::BitCast(hn::Full64<std::uint8_t>(), hn::Set(hn::Full64<std::uint64_t>(), bits_of(cells)));
  const auto counts = hn::PromoteTo(kReels, hn::PopulationCount(rows));
  const auto before = hn::Load(kReels, cursors.data());
  const auto wrap = hn::IfThenElseZero(hn::Lt(before, counts), hn::Load(kReels, lengths.data()));
  hn::Store(before - counts + wrap, kReels, cursors.data());
}

/// Each byte of `moves` is the row that the cell takes its symbol from, or 0x80 + a new symbol. Returns the new cells.
HWY_INLINE Bitboard move_cells(const PackedBoard& moves, PackedBoard& board) {
  alignas(16) static constexpr std::array<std::uint8_t, 16> kReelStarts{0, 0, 0, 0, 0, 0, 0, 0, 8, 8, 8, 8, 8, 8, 8, 8};
  std::uint64_t fresh = 0;
  for (int at = 0; at < kPackedCells; at += kWidth) {
    const ByteVector move = hn::Load(kBytes, &moves.cells[at]);
    const auto is_new = hn::TestBit(move, hn::Set(kBytes, 0x80));
    const ByteVector moved =
        hn::TableLookupBytes(hn::Load(kBytes, &board.cells[at]), move | hn::LoadDup128(kBytes, kReelStarts.data()));
    hn::Store(hn::IfThenElse(is_new, move & hn::Set(kBytes, 0x7F), moved), kBytes, &board.cells[at]);
    fresh |= mask_bits(kBytes, is_new) << at;
  }
  return cells_of(fresh);
}

/// No number is so large that the sum could overflow.
HWY_INLINE std::int64_t sum_over(Bitboard cells, const std::int64_t* numbers, int reels) {
  Numbers sums = hn::Zero(kWins);
  for (int at = 0; at < reels * kPackedSide; at += kNumbersInVector)
    sums = sums + hn::IfThenElseZero(mask_of(bits_of(cells) >> at), hn::Load(kWins, numbers + at));
  return hn::GetLane(hn::SumOfLanes(kWins, sums));
}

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

inline void with_sorter(const SymbolTable& rule_bits, int rules, const auto& use) {
  use([&](const PackedBoard& board, EightSets& sets) {
    std::array<std::uint64_t, kPackedSide> bits{};
    for (int cell = 0; cell < kPackedCells; ++cell)
      bits[cell / 8] |= std::uint64_t{rule_bits.bytes[board[cell]]} << cell % 8 * 8;
    sets = {};
    for (int rule = 0; rule < 8 && rule < rules; ++rule) {
      // The product gathers a bit from each byte.
      for (int reel = 0; reel < kPackedSide; ++reel)
        sets[rule] |= (bits[reel] >> rule & kLowBits) * 0x0102040810204080 >> 56 << 8 * reel;
    }
  });
}

inline void raise(Cursors& cursors, Bitboard cells, const Cursors& lengths) {
  for (int reel = 0; reel < kPackedSide; ++reel) {
    const int count = std::popcount(cells.rows_of(Reel(reel)));
    cursors[reel] += (cursors[reel] < count ? lengths[reel] : 0) - count;
  }
}

inline Bitboard move_cells(const PackedBoard& moves, PackedBoard& board) {
  const PackedBoard before = board;
  std::uint64_t fresh = 0;
  for (int cell = 0; cell < kPackedCells; ++cell) {
    board[cell] = moves[cell] >= 0x80 ? moves[cell] - 0x80 : before[cell - cell % kPackedSide + moves[cell]];
    fresh |= static_cast<std::uint64_t>(moves[cell] >> 7) << cell;
  }
  return cells_of(fresh);
}

inline std::int64_t sum_over(Bitboard cells, const std::int64_t* numbers, int /*reels*/) {
  std::int64_t sum = 0;
  for (const int cell : SetBits(cells)) sum += numbers[cell];
  return sum;
}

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

inline std::uint64_t filter_lines(const PackedBoard& board, const LineGroup& group, const RuleSieve& filter,
                                  PackedBoard::Bytes& passed) {
  std::uint64_t lines = 0;
  for (const int line : SetBits(group.all)) {
    unsigned rules = 0xFF;
    for (int step = 0; step < RuleSieve::kReels; ++step) {
      const int reel = filter.reels[step];
      rules &= filter.rules[step][board[reel * kPackedSide + group.rows[reel][line]] % 16];
    }
    passed[line] = rules;
    lines |= static_cast<std::uint64_t>(rules != 0) << line;
  }
  return lines;
}

inline Bitboard nth_cell(Bitboard cells, int index) {
  for (; index > 0; --index) cells -= cells.only_first();
  return cells.only_first();
}

class Finder {
 public:
  Finder(const PackedBoard& board, Bitboard window) : board_(board), window_(window) {}

  Bitboard operator()(const Selector& selector) const {
    std::uint64_t found = 0;
    for (const int cell : SetBits(window_))
      found |= static_cast<std::uint64_t>(selector.bytes[board_[cell] % 16] >> board_[cell] / 16 & 1) << cell;
    return cells_of(found);
  }

 private:
  PackedBoard board_;
  Bitboard window_;
};

inline void blend(Bitboard cells, const PackedBoard& from, const PackedBoard& rest, PackedBoard& into) {
  PackedBoard blended = rest;
  for (const int cell : SetBits(cells)) blended[cell] = from[cell];
  into = blended;
}

inline void copy_board(const PackedBoard& from, PackedBoard& into) { into = from; }

inline void fill_cells(Bitboard cells, int symbol, PackedBoard& board) {
  for (const int cell : SetBits(cells)) board[cell] = symbol;
}

#endif
