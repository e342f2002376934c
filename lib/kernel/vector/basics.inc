// Part of lane_ops.cpp: the vectors of one instruction set, and what all the other parts do with them.

using Bytes = hn::ScalableTag<std::uint8_t>;
constexpr Bytes kBytes;
constexpr hn::ScalableTag<std::uint16_t> kHalves;
constexpr hn::ScalableTag<std::uint32_t> kQuarters;
constexpr hn::ScalableTag<std::uint64_t> kWords;
constexpr hn::ScalableTag<std::int64_t> kWins;
using ByteVector = hn::Vec<Bytes>;
using HalfVector = hn::Vec<decltype(kHalves)>;
using WordVector = hn::Vec<decltype(kWords)>;
constexpr int kWidth = static_cast<int>(hn::MaxLanes(kBytes));

HWY_INLINE ByteVector load(const Plane& plane, int lane) { return hn::Load(kBytes, &plane[lane]); }
HWY_INLINE void store(ByteVector bytes, Plane& plane, int lane) { hn::Store(bytes, kBytes, &plane[lane]); }
HWY_INLINE auto nonzero(ByteVector bytes) { return hn::Not(hn::Eq(bytes, hn::Zero(kBytes))); }

/// Calls `visit` with each number from `kFirst` below `kEnd`. Unlike an unrolled loop, it leaves the compiler in time
/// to keep an array of vectors in registers.
template <int kFirst, int kEnd, typename Visit>
HWY_INLINE void unrolled(const Visit& visit) {
  if constexpr (kFirst < kEnd) {
    visit(kFirst);
    unrolled<kFirst + 1, kEnd>(visit);
  }
}

/// A bit for each of the first `count` of 64 lanes. The count is above 0.
constexpr std::uint64_t first_lanes(int count) { return ~0ULL >> std::max(0, 64 - count); }

template <typename Tag>
HWY_INLINE std::uint64_t mask_bits(Tag tag, hn::Mask<Tag> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  // Reading more than was written would stall.
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes.data(), (hn::MaxLanes(tag) + 7) / 8);
  return bits;
}

HWY_INLINE WordVector load_widened(const std::uint16_t* halves) {
#if HWY_TARGET == HWY_AVX3_DL
  return {_mm512_maskz_cvtepu16_epi64(0xFF, hn::LoadU(hn::Full128<std::uint16_t>(), halves).raw)};
#elif HWY_TARGET == HWY_AVX2
  return {_mm256_cvtepu16_epi64(hn::LoadU(hn::Full64<std::uint16_t>(), halves).raw)};
#else
  const auto narrow = hn::LoadU(hn::Rebind<std::uint16_t, decltype(kWords)>(), halves);
  return hn::PromoteTo(kWords, hn::PromoteTo(hn::Rebind<std::uint32_t, decltype(kWords)>(), narrow));
#endif
}

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_INLINE WordVector split_mix(WordVector word) {
  word = (word ^ hn::ShiftRight<30>(word)) * hn::Set(kWords, kSplitMixMultipliers[0]);
  word = (word ^ hn::ShiftRight<27>(word)) * hn::Set(kWords, kSplitMixMultipliers[1]);
  return word ^ hn::ShiftRight<31>(word);
}
#endif

/// Eight vectors of neighbouring lanes.
using Tile = std::array<ByteVector, 8>;
constexpr int kTile = 8 * kWidth;
static_assert(kLanes % kTile == 0);

constexpr int whole_tiles(int lanes) { return (lanes + kTile - 1) / kTile * kTile; }

HWY_INLINE void load_tile(const std::uint8_t* bytes, Tile& tile) {
  unrolled<0, 8>([&](int i) HWY_ATTR { tile[i] = hn::Load(kBytes, bytes + i * kWidth); });
}
