// Part of lane_ops.cpp: counting the codes of lines, of which most are 0.

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

constexpr std::nullptr_t queue_codes = nullptr;
constexpr std::nullptr_t count_codes = nullptr;

#else
#if HWY_TARGET == HWY_AVX3_DL

std::uint8_t* queue_codes(std::span<const Plane> codes, int lanes, std::uint8_t* queue) {
  for (const Plane& line : codes) {
    for (int lane = 0; lane < lanes; lane += kTile) {
      // All the loads of a tile come before its stores, whose addresses are known late: see for_each_read_ahead.
      const Tile tile = load_tile(&line[lane]);
#pragma GCC unroll 8
      for (const ByteVector vector : tile) {
        const __mmask64 wins = _mm512_test_epi8_mask(vector.raw, vector.raw);
        _mm512_storeu_si512(queue, _mm512_maskz_compress_epi8(wins, vector.raw));
        queue += std::popcount(wins);
      }
    }
  }
  return queue;
}

#else

/// Sorts each lane of the tile, largest first, by Batcher's network.
HWY_INLINE Tile sorted(Tile tile) {
  constexpr std::array<std::pair<int, int>, 19> kNetwork{{{0, 1},
                                                          {2, 3},
                                                          {4, 5},
                                                          {6, 7},
                                                          {0, 2},
                                                          {1, 3},
                                                          {4, 6},
                                                          {5, 7},
                                                          {1, 2},
                                                          {5, 6},
                                                          {0, 4},
                                                          {1, 5},
                                                          {2, 6},
                                                          {3, 7},
                                                          {2, 4},
                                                          {3, 5},
                                                          {1, 2},
                                                          {3, 4},
                                                          {5, 6}}};
#pragma GCC unroll 19
  for (const auto& [above, below] : kNetwork) {
    const ByteVector larger = hn::Max(tile[above], tile[below]);
    tile[below] = hn::Min(tile[above], tile[below]);
    tile[above] = larger;
  }
  return tile;
}

/// Without a compress instruction, sorting brings the codes of a tile into its first three vectors. The first is
/// queued, and the two sparse ones go to `rest`.
HWY_INLINE void fold(const std::uint8_t* codes, std::uint8_t*& queue, std::uint8_t*& rest) {
  const Tile tile = sorted(load_tile(codes));
  if (HWY_UNLIKELY(!hn::AllFalse(kBytes, nonzero(tile[3])))) {
    queue = std::copy_n(codes, kTile, queue);
    return;
  }
  hn::Store(tile[0], kBytes, queue);
  hn::Store(tile[1], kBytes, rest);
  hn::Store(tile[2], kBytes, rest + kWidth);
  queue += kWidth;
  rest += 2 * kWidth;
}

std::uint8_t* queue_codes(std::span<const Plane> codes, int lanes, std::uint8_t* queue) {
  // Each tile leaves a quarter of itself here, to be folded again.
  HWY_ALIGN std::array<std::uint8_t, kLinesAtOnce * kLanes / 3 + kTile> sparse;
  std::uint8_t* rest = sparse.data();
  for (const Plane& line : codes) {
    for (int lane = 0; lane < lanes; lane += kTile) fold(&line[lane], queue, rest);
  }
  std::uint8_t* next = sparse.data();
  for (; rest - next >= kTile; next += kTile) fold(next, queue, rest);
  return std::copy(next, rest, queue);
}

#endif

void count_codes(std::span<std::uint8_t> queued, std::span<std::uint64_t> counts) {
  constexpr std::size_t kCodesAtOnce = 6;
  constexpr std::size_t kMostForByteCounts = 255 * kWidth;
  hn::StoreU(hn::Zero(kBytes), kBytes, queued.data() + queued.size());
  for (std::size_t start = 0; start < queued.size(); start += kMostForByteCounts) {
    const std::size_t end = std::min(start + kMostForByteCounts, queued.size());
    for (std::size_t first = 1; first < counts.size(); first += kCodesAtOnce) {
      std::array<ByteVector, kCodesAtOnce> found;
      found.fill(hn::Zero(kBytes));
      for (std::size_t at = start; at < end; at += kWidth) {
        const ByteVector codes = hn::Load(kBytes, &queued[at]);
#pragma GCC unroll 6
        for (std::size_t i = 0; i < kCodesAtOnce; ++i) {
          found[i] = found[i] - hn::VecFromMask(kBytes, hn::Eq(codes, hn::Set(kBytes, first + i)));
        }
      }
#pragma GCC unroll 6
      for (std::size_t i = 0; i < kCodesAtOnce; ++i) {
        if (first + i < counts.size()) counts[first + i] += hn::GetLane(hn::SumOfLanes(kWords, hn::SumsOf8(found[i])));
      }
    }
  }
}

#endif
