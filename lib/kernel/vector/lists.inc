// Part of both kernels: from bits to a list of numbers. `list_lanes` writes `first`, a multiple of 64, plus the number
// of each bit, and up to 64 more entries. It returns the end of the list.

#if HWY_TARGET == HWY_AVX3_DL

HWY_INLINE std::uint16_t* list_lanes(std::uint64_t bits, int first, std::uint16_t* out) {
  const __m512i packed = _mm512_maskz_compress_epi8(bits, hn::Iota(kBytes, 0).raw);
  const __m512i start = _mm512_set1_epi16(static_cast<short>(first));
  const int count = std::popcount(bits);
  _mm512_storeu_si512(out, _mm512_or_si512(start, _mm512_cvtepu8_epi16(hn::LowerHalf(ByteVector{packed}).raw)));
  if (HWY_UNLIKELY(count > 32)) {
    const auto upper = hn::UpperHalf(hn::Half<Bytes>(), ByteVector{packed});
    _mm512_storeu_si512(out + 32, _mm512_or_si512(start, _mm512_cvtepu8_epi16(upper.raw)));
  }
  return out + count;
}

#else

/// The numbers of the bits that are set in each byte.
alignas(16) constexpr auto kSetBits = [] {
  std::array<std::array<std::uint16_t, 8>, 256> numbers{};
  for (unsigned byte = 0; byte < numbers.size(); ++byte) {
    for (unsigned bits = byte, found = 0; bits != 0; bits &= bits - 1) numbers[byte][found++] = std::countr_zero(bits);
  }
  return numbers;
}();

/// Writing too many costs less than a branch for each.
HWY_INLINE std::uint16_t* list_lanes(std::uint64_t bits, int first, std::uint16_t* out) {
  std::uint16_t* const end = out + std::popcount(bits);
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
  do {
    for (int i = 0; i < 6; ++i, bits &= bits - 1) *out++ = first + std::countr_zero(bits);
  } while (bits != 0);
#else
  constexpr hn::Full128<std::uint16_t> kEight;
  const auto start = hn::Set(kEight, first);
  unrolled<0, 8>([&](int part) HWY_ATTR {
    const auto byte = static_cast<std::uint8_t>(bits >> 8 * part);
    hn::StoreU(hn::Load(kEight, kSetBits[byte].data()) + start + hn::Set(kEight, 8 * part), kEight, out);
    out += std::popcount(byte);
  });
#endif
  return end;
}

#endif
