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
      Tile tile;
      load_tile(&line[lane], tile);
      unrolled<0, 8>([&](int i) HWY_ATTR {
        const __mmask64 wins = _mm512_test_epi8_mask(tile[i].raw, tile[i].raw);
        _mm512_storeu_si512(queue, _mm512_maskz_compress_epi8(wins, tile[i].raw));
        queue += std::popcount(wins);
      });
    }
  }
  return queue;
}

#else

/// Sorts each lane of the tile, largest first, by Batcher's network.
HWY_INLINE void sort(Tile& tile) {
  const auto order = [&](int above, int below) HWY_ATTR {
    const ByteVector larger = hn::Max(tile[above], tile[below]);
    tile[below] = hn::Min(tile[above], tile[below]);
    tile[above] = larger;
  };
  order(0, 1), order(2, 3), order(0, 2), order(1, 3), order(1, 2);
  order(4, 5), order(6, 7), order(4, 6), order(5, 7), order(5, 6);
  order(0, 4), order(1, 5), order(2, 6), order(3, 7), order(2, 4), order(3, 5), order(1, 2), order(3, 4), order(5, 6);
}

/// Without a compress instruction, sorting brings the codes of a tile into its first three vectors. The first is
/// queued, and the two sparse ones go to `rest`.
HWY_INLINE void fold(const std::uint8_t* codes, std::uint8_t*& queue, std::uint8_t*& rest) {
  Tile tile;
  load_tile(codes, tile);
  sort(tile);
  if (HWY_UNLIKELY(!hn::AllTrue(kBytes, hn::Eq(tile[3], hn::Zero(kBytes))))) {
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

constexpr int kCodesAtOnce = 8;
using CodeCounts = std::array<ByteVector, kCodesAtOnce>;

/// Counts the codes from `first` on, in at most 15 vectors. Until the end, each byte holds the counts of two codes.
HWY_INLINE void count_in_nibbles(std::span<const std::uint8_t> queued, std::size_t first, CodeCounts& counts) {
  constexpr int kPairs = kCodesAtOnce / 2;
  static constexpr std::array<std::uint8_t, 32> kPair{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x01, 0x10};
  std::array<ByteVector, kPairs> pairs;
  unrolled<0, kPairs>([&](int i) HWY_ATTR { pairs[i] = hn::Zero(kBytes); });
  for (std::size_t at = 0; at < queued.size(); at += kWidth) {
    // These codes become 0x78 to 0x7F, and all others negative.
    const ByteVector own =
        hn::SaturatedAdd(hn::Load(kBytes, &queued[at]) ^ hn::Set(kBytes, first), hn::Set(kBytes, 0x78));
    unrolled<0, kPairs>(
        [&](int i) HWY_ATTR { pairs[i] = pairs[i] + look_up_or_0(hn::LoadDup128(kBytes, &kPair[6 - 2 * i]), own); });
  }
  unrolled<0, kPairs>([&](int i) HWY_ATTR {
    counts[2 * i] = counts[2 * i] + (pairs[i] & hn::Set(kBytes, 15));
    counts[2 * i + 1] = counts[2 * i + 1] + hn::ShiftRight<4>(pairs[i]);
  });
}

void count_codes(std::span<std::uint8_t> queued, std::span<std::uint64_t> counts) {
  constexpr std::size_t kForNibbles = 15 * kWidth;
  constexpr std::size_t kForBytes = 255 * kWidth;
  hn::StoreU(hn::Zero(kBytes), kBytes, queued.data() + queued.size());
  for (std::size_t start = 0; start < queued.size(); start += kForBytes) {
    const std::size_t end = std::min(start + kForBytes, queued.size());
    for (std::size_t first = 0; first < counts.size(); first += kCodesAtOnce) {
      CodeCounts found;
      unrolled<0, kCodesAtOnce>([&](int i) HWY_ATTR { found[i] = hn::Zero(kBytes); });
      for (std::size_t at = start; at < end; at += kForNibbles) {
        count_in_nibbles(queued.subspan(at, std::min(kForNibbles, end - at)), first, found);
      }
      for (std::size_t code = std::max<std::size_t>(first, 1); code < std::min(first + kCodesAtOnce, counts.size());
           ++code) {
        counts[code] += hn::GetLane(hn::SumOfLanes(kWords, hn::SumsOf8(found[code - first])));
      }
    }
  }
}

#endif
