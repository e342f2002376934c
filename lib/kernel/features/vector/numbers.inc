// Part of feature_player.cpp: rows of numbers in vectors, for one instruction set.

#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_AVX2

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

/// No number is so large that the sum could overflow.
HWY_INLINE std::int64_t sum_over(Bitboard cells, const std::int64_t* numbers, int reels) {
  Numbers sums = hn::Zero(kWins);
  for (int at = 0; at < reels * kPackedSide; at += kNumbersInVector)
    sums = sums + hn::IfThenElseZero(mask_of(bits_of(cells) >> at), hn::Load(kWins, numbers + at));
  return hn::GetLane(hn::SumOfLanes(kWins, sums));
}

#else

inline std::int64_t sum_over(Bitboard cells, const std::int64_t* numbers, int /*reels*/) {
  std::int64_t sum = 0;
  for (const int cell : SetBits(cells)) sum += numbers[cell];
  return sum;
}

#endif
