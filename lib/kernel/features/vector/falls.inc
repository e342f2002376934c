// Part of feature_player.cpp: tumbling a whole board, for one instruction set.

#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_AVX2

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

#else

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

#endif
