// Part of feature_player.cpp: the cells of packed boards, as bits.

using bytecode::Selector;

constexpr std::uint64_t kLowBits = 0x0101010101010101;

HWY_INLINE std::uint64_t bits_of(Bitboard cells) { return std::bit_cast<std::uint64_t>(cells); }
HWY_INLINE Bitboard cells_of(std::uint64_t bits) { return std::bit_cast<Bitboard>(bits); }
HWY_INLINE std::int64_t number_of(Bitboard cells) { return std::bit_cast<std::int64_t>(cells); }
HWY_INLINE std::int64_t cell_count(std::uint64_t bits) { return std::popcount(bits); }
HWY_INLINE Bitboard one_cell(int cell) { return cells_of(std::uint64_t{1} << cell); }
HWY_INLINE bool has_cell(Bitboard cells, int cell) { return (bits_of(cells) >> cell & 1) != 0; }
HWY_INLINE int first_cell(Bitboard cells) { return std::countr_zero(bits_of(cells)); }
HWY_INLINE Position position_of(int cell) { return {Reel(cell / kPackedSide), Row(cell % kPackedSide)}; }
HWY_INLINE int cell_at(Position at) { return at.reel.value() * kPackedSide + at.row.value(); }

/// The set bits of a word, from the lowest, for a range-based loop.
struct SetBits {
  explicit SetBits(std::uint64_t bits) : rest(bits) {}
  explicit SetBits(Bitboard cells) : rest(bits_of(cells)) {}

  SetBits begin() const { return *this; }
  static std::default_sentinel_t end() { return {}; }
  int operator*() const { return std::countr_zero(rest); }
  void operator++() { rest &= rest - 1; }
  bool operator==(std::default_sentinel_t /*end*/) const { return rest == 0; }

  std::uint64_t rest;
};

HWY_INLINE std::uint64_t word_at(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

HWY_INLINE std::uint64_t column_of(const PackedBoard& board, int reel) {
  return word_at(&board.cells[reel * kPackedSide]);
}

HWY_INLINE void set_column(PackedBoard& board, int reel, std::uint64_t word) {
  std::memcpy(&board[reel * kPackedSide], &word, sizeof word);
}

/// The top bit of each reel that has one of the cells.
HWY_INLINE std::uint64_t reel_marks(Bitboard cells) {
  const std::uint64_t bits = bits_of(cells);
  return (((bits & kLowBits * 0x7F) + kLowBits * 0x7F) | bits) & kLowBits * 0x80;
}

/// In each reel's byte, its number of cells.
HWY_INLINE std::uint64_t cells_by_reel(Bitboard cells) {
  const std::uint64_t in_pairs = bits_of(cells) - (bits_of(cells) >> 1 & kLowBits * 0x55);
  const std::uint64_t in_fours = (in_pairs & kLowBits * 0x33) + (in_pairs >> 2 & kLowBits * 0x33);
  return (in_fours + (in_fours >> 4)) & kLowBits * 0x0F;
}

HWY_INLINE Bitboard whole_reels(Bitboard cells) { return cells_of((reel_marks(cells) >> 7) * 0xFF); }

/// The reels from one edge, as far as each has one of the cells.
HWY_INLINE Bitboard run_of_reels(Bitboard cells, int reels, bool from_right) {
  const std::uint64_t filled = bits_of(whole_reels(cells));
  if (!from_right) return cells_of(filled & ~(filled + 1));
  const int unused = kPackedCells - kPackedSide * reels;
  const std::uint64_t reversed = __builtin_bswap64(filled << unused);
  return cells_of(__builtin_bswap64(reversed & ~(reversed + 1)) >> unused);
}

/// Moves cells, and drops those that leave the board.
class Shift {
 public:
  Shift(std::int64_t right, std::int64_t down) {
    if (std::min(right, down) <= -kPackedSide || std::max(right, down) >= kPackedSide) return;
    rows_ = kLowBits * (down < 0 ? 0xFF >> -down : 0xFF << down & 0xFF);
    forward_ = static_cast<int>(std::max<std::int64_t>(right * kPackedSide + down, 0));
    back_ = static_cast<int>(std::max<std::int64_t>(-right * kPackedSide - down, 0));
  }

  HWY_INLINE Bitboard operator()(Bitboard cells) const { return cells_of(bits_of(cells) << forward_ >> back_ & rows_); }

 private:
  std::uint64_t rows_ = 0;  // that a cell can reach from its own reel
  int forward_ = 0;
  int back_ = 0;
};
