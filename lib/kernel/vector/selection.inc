// Part of lane_ops.cpp: finding the few lanes that need more work, and packing them together.

/// A bit for each of the 64 lanes from `lane` on in which a & b & c is not 0.
HWY_INLINE std::uint64_t common_lanes(const Plane& a, const Plane& b, const Plane& c, int lane) {
  std::uint64_t bits = 0;
  for (int part = 0; part < 64; part += kWidth) {
    const ByteVector common = load(a, lane + part) & load(b, lane + part) & load(c, lane + part);
    bits |= mask_bits(kBytes, hn::Eq(common, hn::Zero(kBytes))) << part;
  }
  return ~bits;
}

#if HWY_TARGET == HWY_AVX3_DL

void compact(const Plane& keep, std::span<const std::uint16_t> /*kept*/, int lanes, std::span<Plane> planes) {
  for (int lane = 0, to = 0; lane < lanes; lane += kWidth) {
    const std::uint64_t bits = mask_bits(kBytes, nonzero(load(keep, lane)));
    for (Plane& plane : planes)
      _mm512_storeu_si512(&plane[to], _mm512_maskz_compress_epi8(bits, load(plane, lane).raw));
    to += std::popcount(bits);
  }
}

#else

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

void compact(const Plane& /*keep*/, std::span<const std::uint16_t> kept, int /*lanes*/, std::span<Plane> planes) {
  for (Plane& plane : planes) {
#pragma GCC unroll 8
    for (std::size_t to = 0; to < kept.size(); ++to) plane[to] = plane[kept[to]];
  }
}

#else

/// Takes 16 lanes at a time. The low bits of their entries in `kept` are the shuffle that packs them.
void compact(const Plane& keep, std::span<const std::uint16_t> kept, int lanes, std::span<Plane> planes) {
  constexpr hn::Full128<std::uint8_t> kSixteen;
  constexpr hn::Full128<std::uint16_t> kEight;
  for (int lane = 0, to = 0; lane < lanes; lane += 16) {
    const auto listed = [&](int first)
                            HWY_ATTR { return hn::BitCast(kSixteen, hn::LoadU(kEight, kept.data() + first)); };
    const auto shuffle = hn::ConcatEven(kSixteen, listed(to + 8), listed(to)) & hn::Set(kSixteen, 15);
    for (Plane& plane : planes) {
      hn::StoreU(hn::TableLookupBytes(hn::Load(kSixteen, &plane[lane]), shuffle), kSixteen, &plane[to]);
    }
    to += static_cast<int>(hn::CountTrue(kSixteen, hn::Ne(hn::Load(kSixteen, &keep[lane]), hn::Zero(kSixteen))));
  }
}

#endif

#endif

int select(const Plane& a, const Plane& b, const Plane& c, int lanes, IndexPlane& selected) {
  // All the loads of a stretch come before its stores, whose addresses are known late: see for_each_read_ahead.
  constexpr int kStretch = 8;
  static_assert(kLanes % (64 * kStretch) == 0);
  std::uint16_t* out = selected.data();
  int lane = 0;
  for (; lane + 64 * kStretch <= lanes; lane += 64 * kStretch) {
    std::array<std::uint64_t, kStretch> bits;
#pragma GCC unroll 8
    for (int word = 0; word < kStretch; ++word) bits[word] = common_lanes(a, b, c, lane + 64 * word);
#pragma GCC unroll 8
    for (int word = 0; word < kStretch; ++word) out = list_lanes(bits[word], lane + 64 * word, out);
  }
  for (; lane < lanes; lane += 64) {
    out = list_lanes(common_lanes(a, b, c, lane) & first_lanes(lanes - lane), lane, out);
  }
  std::fill_n(out, 4, 0);
  return static_cast<int>(out - selected.data());
}

#if HWY_TARGET == HWY_AVX3_DL

int select_values(const Plane& wanted, const IndexPlane& values, int lanes, IndexPlane& selected) {
  int count = 0;
  for (int lane = 0; lane < lanes; lane += kWidth) {
    const std::uint64_t bits = mask_bits(kBytes, nonzero(load(wanted, lane))) & first_lanes(lanes - lane);
    for (const int half : {0, kWidth / 2}) {
      const auto own = static_cast<std::uint32_t>(bits >> half);
      _mm512_storeu_si512(&selected[count],
                          _mm512_maskz_compress_epi16(own, hn::Load(kHalves, &values[lane + half]).raw));
      count += std::popcount(own);
    }
  }
  return count;
}

void deal(const Plane& symbols, Plane& wanted, int lanes, std::span<Plane> rows) {
  for (int lane = 0, from = 0; lane < lanes; lane += kWidth) {
    const ByteVector counts = load(wanted, lane);
    const std::uint64_t bits = mask_bits(kBytes, nonzero(counts));
    const ByteVector dealt{_mm512_maskz_expand_epi8(bits, hn::LoadU(kBytes, &symbols[from]).raw)};
    from += std::popcount(bits);
    for (int count = 1; Plane & row : rows)
      hn::BlendedStore(dealt, hn::Eq(counts, hn::Set(kBytes, count++)), kBytes, &row[lane]);
    store(hn::SaturatedSub(counts, hn::Set(kBytes, 1)), wanted, lane);
  }
}

#else

int select_values(const Plane& wanted, const IndexPlane& values, int lanes, IndexPlane& selected) {
  const int count = select(wanted, wanted, wanted, lanes, selected);
  for (std::uint16_t& entry : std::span(selected).first(count)) entry = values[entry];
  return count;
}

void deal(const Plane& symbols, Plane& wanted, int lanes, std::span<Plane> rows) {
  IndexPlane listed;
  const int count = select(wanted, wanted, wanted, lanes, listed);
  Plane dealt;
  std::fill_n(dealt.begin(), lanes + kLanePadding, 0);
  const std::uint8_t* next = symbols.data();
  for_each_read_ahead<std::uint16_t>(std::span(listed).first(count), [&](std::size_t lane) { dealt[lane] = *next++; });
  for (int lane = 0; lane < lanes; lane += kWidth) {
    const ByteVector counts = load(wanted, lane);
    for (int own = 1; Plane & row : rows)
      store(hn::IfThenElse(hn::Eq(counts, hn::Set(kBytes, own++)), load(dealt, lane), load(row, lane)), row, lane);
    store(hn::SaturatedSub(counts, hn::Set(kBytes, 1)), wanted, lane);
  }
}

#endif

#if HWY_TARGET == HWY_AVX3_DL

/// Highway's Compress for 64-bit lanes copies its table on every call.
HWY_INLINE int store_nonzero(WordVector words, std::int64_t* out) {
  const __mmask8 keep = _mm512_test_epi64_mask(words.raw, words.raw);
  _mm512_storeu_si512(out, _mm512_maskz_compress_epi64(keep, words.raw));
  return std::popcount(keep);
}

#elif HWY_TARGET == HWY_AVX2

/// For each set of words that are 0, where the halves of the others are.
alignas(32) constexpr auto kOtherWords = [] {
  std::array<std::array<std::uint32_t, 8>, 16> halves{};
  for (unsigned zeros = 0; zeros < halves.size(); ++zeros) {
    for (unsigned half = 0, kept = 0; half < 8; ++half) {
      if ((zeros >> half / 2 & 1U) == 0) halves[zeros][kept++] = half;
    }
  }
  return halves;
}();

HWY_INLINE int store_nonzero(WordVector words, std::int64_t* out) {
  const std::uint64_t zeros = mask_bits(kWords, hn::Eq(words, hn::Zero(kWords)));
  const WordVector kept{_mm256_permutevar8x32_epi32(words.raw, hn::Load(kQuarters, kOtherWords[zeros].data()).raw)};
  hn::StoreU(hn::BitCast(kWins, kept), kWins, out);
  return 4 - std::popcount(zeros);
}

#endif

int copy_nonzero(const std::int64_t* values, int count, std::int64_t* out) {
  std::size_t copied = 0;
  int index = 0;
#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_AVX2
  for (; index + kWidth <= count; index += kWidth) {
    std::array<WordVector, 8> words;
    unrolled<0, 8>([&](int i)
                       HWY_ATTR { words[i] = hn::BitCast(kWords, hn::LoadU(kWins, values + index + i * kWidth / 8)); });
    unrolled<0, 8>([&](int i) HWY_ATTR { copied += store_nonzero(words[i], out + copied); });
  }
#endif
  for_each_read_ahead(std::span(values + index, values + count), [&](std::size_t value) {
    out[copied] = static_cast<std::int64_t>(value);
    copied += static_cast<std::size_t>(value != 0);
  });
  return static_cast<int>(copied);
}
