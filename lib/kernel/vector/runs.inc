// Part of lane_ops.cpp: whole lines in vector lanes, which pays only with permutes and compresses of 64 bytes.

#if HWY_TARGET == HWY_AVX3_DL

HWY_INLINE std::uint32_t* queue_codes(ByteVector codes, std::uint64_t winners, int first, std::uint32_t* queue) {
  constexpr hn::ScalableTag<std::uint32_t> kEntries;
  // Each entry takes its lowest byte from the packed lanes, and its third from the packed codes.
  constexpr std::uint64_t kTakenBytes = 0x5555'5555'5555'5555;
  auto sources = hn::Iota(kEntries, 0) * hn::Set(kEntries, 0x1'0001) + hn::Set(kEntries, 0x40'0000);
  const __m512i lanes = _mm512_maskz_compress_epi8(winners, hn::Iota(kBytes, 0).raw);
  const __m512i packed = _mm512_maskz_compress_epi8(winners, codes.raw);
  std::uint32_t* const end = queue + std::popcount(winners);
  do {
    const __m512i entries = _mm512_maskz_permutex2var_epi8(kTakenBytes, lanes, sources.raw, packed);
    _mm512_storeu_si512(queue, _mm512_or_si512(entries, _mm512_set1_epi32(first)));
    sources = sources + hn::Set(kEntries, 0x10'0010);
    queue += 16;
  } while (HWY_UNLIKELY(queue < end));
  return end;
}

std::uint32_t* read_runs(std::span<const SymbolTable> sure_codes, const Plane* patterns, const int* planes, int lanes,
                         std::uint32_t* queue) {
  constexpr int kVectors = 4;
  static_assert(kLanes % (kVectors * kWidth) == 0);
  for (int first = 0; first < lanes; first += kVectors * kWidth) {
    std::array<ByteVector, kVectors> common;
    std::array<ByteVector, kVectors> codes;
    common.fill(hn::Set(kBytes, 0x7F));
    codes.fill(hn::Zero(kBytes));
    for (std::size_t reel = 0; reel < sure_codes.size(); ++reel) {
      const Page sure(sure_codes[reel].bytes.data());
      const Plane& cell = patterns[planes[reel]];
#pragma GCC unroll 4
      for (int i = 0; i < kVectors; ++i) {
        common[i] = common[i] & load(cell, first + i * kWidth);
        codes[i] = hn::Max(codes[i], sure(common[i]));
      }
    }
#pragma GCC unroll 4
    for (int i = 0; i < kVectors; ++i) {
      const int lane = first + i * kWidth;
      std::uint64_t winners = _mm512_test_epi8_mask(codes[i].raw, codes[i].raw);
      if (HWY_UNLIKELY(lane + kWidth > lanes)) winners &= lane < lanes ? ~0ULL >> (lane + kWidth - lanes) : 0;
      queue = queue_codes(codes[i], winners, lane, queue);
    }
  }
  return queue;
}

#else

constexpr std::nullptr_t read_runs = nullptr;

#endif
