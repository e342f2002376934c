// Part of feature_player.cpp: finding and writing the cells of a whole board, for one instruction set.

/// The bits of a Bitboard for each of eight rules.
struct alignas(64) EightSets : std::array<std::uint64_t, 8> {};

#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_AVX2

constexpr int kVectorsInBoard = kPackedCells / kWidth;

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
