// Part of lane_ops.cpp: arithmetic on the planes of a board.

void pair(const Plane& high, const Plane& low, int lanes, Plane& out) {
  for (int lane = 0; lane < lanes; lane += kWidth)
    store(hn::ShiftLeft<4>(load(high, lane)) | load(low, lane), out, lane);
}

void join_rows(std::span<const Plane> rows, int first, int lanes, std::uint8_t* words) {
  for (int start = 0; start < lanes; start += 64) {
    alignas(64) std::array<std::uint64_t, 64> joined{};
    for (int shift = 8 * first; const Plane& row : rows) {
      for (int lane = 0; lane < 64; ++lane) joined[lane] |= std::uint64_t{row[start + lane]} << shift;
      shift += 8;
    }
    for (int lane = start; lane < std::min(start + 64, lanes); ++lane)
      std::memcpy(words + 64 * lane, &joined[lane - start], 8);
  }
}

void add_common_bits(const Plane& a, const Plane& b, const Plane& c, int lanes, Plane& into) {
  for (int lane = 0; lane < lanes; lane += kWidth) {
    store(load(into, lane) | (load(a, lane) & load(b, lane) & load(c, lane)), into, lane);
  }
}

void copy_where(const Plane& a, const Plane& b, const Plane& from, int lanes, Plane& into) {
  for (int lane = 0; lane < lanes; lane += kWidth) {
    store(hn::IfThenElse(nonzero(load(a, lane) & load(b, lane)), load(from, lane), load(into, lane)), into, lane);
  }
}

void count_reel(const Plane& cells, std::uint8_t needed, bool closes, int lanes, Plane& open, Plane& count) {
  for (int lane = 0; lane < lanes; lane += kWidth) {
    const auto too_few = hn::Lt(load(cells, lane), hn::Set(kBytes, needed));
    const ByteVector counts = hn::IfThenZeroElse(too_few, load(open, lane));
    store(load(count, lane) + hn::Min(counts, hn::Set(kBytes, 1)), count, lane);
    if (closes) store(counts, open, lane);
  }
}

template <int kHeight>
void fall_by(const Plane& gone, const Plane* incoming, int lanes, Plane* rows) {
  for (int lane = 0; lane < lanes; lane += kWidth) {
    // The reel from the top: all that may fall in, and then the window.
    std::array<ByteVector, 2 * kHeight> reel;
    for (int row = 0; row < kHeight; ++row) {
      reel[kHeight - 1 - row] = load(incoming[row], lane);
      reel[kHeight + row] = load(rows[row], lane);
    }
    for (int row = 0; row < kHeight; ++row) {
      const auto drops = hn::TestBit(load(gone, lane), hn::Set(kBytes, 1U << row));
      for (int at = kHeight + row; at > row; --at) reel[at] = hn::IfThenElse(drops, reel[at - 1], reel[at]);
    }
    for (int row = 0; row < kHeight; ++row) store(reel[kHeight + row], rows[row], lane);
  }
}

void fall(const Plane& gone, const Plane* incoming, int lanes, std::span<Plane> rows) {
  static constexpr std::array kByHeight{fall_by<1>, fall_by<2>, fall_by<3>, fall_by<4>,
                                        fall_by<5>, fall_by<6>, fall_by<7>, fall_by<8>};
  kByHeight[rows.size() - 1](gone, incoming, lanes, rows.data());
}

void transpose_bits(std::span<const Plane> rows, int lanes, Plane* by_bit) {
  for (int lane = 0; lane < lanes; lane += kWidth) {
    Tile bits;
    unrolled<0, 8>([&](int row)
                       HWY_ATTR { bits[row] = row < std::ssize(rows) ? load(rows[row], lane) : hn::Zero(kBytes); });
    const auto swap_blocks = [&]<int kSide>(std::uint8_t low_columns) HWY_ATTR {
      unrolled<0, 8>([&](int row) HWY_ATTR {
        if ((row & kSide) != 0) return;
        const ByteVector change = (hn::ShiftRight<kSide>(bits[row]) ^ bits[row | kSide]) & hn::Set(kBytes, low_columns);
        bits[row | kSide] = bits[row | kSide] ^ change;
        bits[row] = bits[row] ^ hn::ShiftLeft<kSide>(change);
      });
    };
    swap_blocks.operator()<4>(0x0F);
    swap_blocks.operator()<2>(0x33);
    swap_blocks.operator()<1>(0x55);
    unrolled<0, 8>([&](int bit) HWY_ATTR { store(bits[bit], by_bit[bit], lane); });
  }
}

/// A cell's bits that are also set in its four neighbours, counted bit by bit.
struct Neighbours {
  /// A window with an empty border.
  static constexpr int kSide = 10;
  using Grid = std::array<ByteVector, kSide * kSide>;

  Neighbours(const Grid& grid, int at)
      : any_upright(grid[at] & (grid[at - 1] | grid[at + 1])),
        both_upright(grid[at] & grid[at - 1] & grid[at + 1]),
        any_level(grid[at] & (grid[at - kSide] | grid[at + kSide])),
        both_level(grid[at] & grid[at - kSide] & grid[at + kSide]) {}

  HWY_INLINE ByteVector one() const { return any_upright | any_level; }
  HWY_INLINE ByteVector two() const { return both_upright | both_level | (any_upright & any_level); }
  HWY_INLINE ByteVector three() const { return (both_upright & any_level) | (both_level & any_upright); }
  HWY_INLINE ByteVector four() const { return both_upright & both_level; }

  ByteVector any_upright;
  ByteVector both_upright;
  ByteVector any_level;
  ByteVector both_level;
};

/// An inner cell has two neighbours or more. Three joined cells have an inner one. Four have two inner ones side by
/// side, or a cell with three neighbours. Five have three inner ones in a chain, or an inner one beside a cell with
/// three neighbours, or a cell with four. Only a square of four passes for five.
HWY_INLINE ByteVector cluster_sign(const Neighbours::Grid& cells, const Neighbours::Grid& inner, int at, int size) {
  const Neighbours of_cell(cells, at);
  const Neighbours of_inner(inner, at);
  if (size >= 5) return of_inner.two() | (of_cell.three() & of_inner.one()) | of_cell.four();
  if (size == 4) return of_inner.one() | of_cell.three();
  if (size == 3) return inner[at];
  return size == 2 ? of_cell.one() : cells[at];
}

void find_clusters(const Plane* matches, int reels, int rows, int size, int lanes, Plane& out) {
  Neighbours::Grid cells;
  cells.fill(hn::Zero(kBytes));
  Neighbours::Grid inner = cells;
  const auto each_cell = [=](const auto& visit) HWY_ATTR {
    for (int reel = 0; reel < reels; ++reel) {
      for (int row = 0; row < rows; ++row) visit((reel + 1) * Neighbours::kSide + row + 1, reel * rows + row);
    }
  };
  for (int lane = 0; lane < lanes; lane += kWidth) {
    ByteVector found = hn::Zero(kBytes);
    each_cell([&](int at, int plane) HWY_ATTR { cells[at] = load(matches[plane], lane); });
    each_cell([&](int at, int /*plane*/) HWY_ATTR { inner[at] = Neighbours(cells, at).two(); });
    each_cell([&](int at, int /*plane*/) HWY_ATTR { found = found | cluster_sign(cells, inner, at, size); });
    store(found, out, lane);
  }
}
