// Part of lane_ops.cpp: tables of up to 128 bytes, held in registers.

#if HWY_TARGET == HWY_AVX3_DL

/// 128 bytes of a table, held in registers.
struct Page {
  explicit Page(const std::uint8_t* bytes) : low(hn::LoadU(kBytes, bytes)), high(hn::LoadU(kBytes, bytes + 64)) {}
  HWY_INLINE ByteVector operator()(ByteVector index) const {
    return {_mm512_permutex2var_epi8(low.raw, index.raw, high.raw)};
  }
  ByteVector low;
  ByteVector high;
};
constexpr int kPageBits = 7;

#elif HWY_TARGET == HWY_SCALAR

struct Page {
  explicit Page(const std::uint8_t* start) : bytes(start) {}
  ByteVector operator()(ByteVector index) const { return hn::Set(kBytes, bytes[hn::GetLane(index)]); }
  const std::uint8_t* bytes;
};
constexpr int kPageBits = 7;

#else

/// 16 bytes of a table, held in a register. A negative index gives 0.
struct Page {
  explicit Page(const std::uint8_t* start) : bytes(hn::LoadDup128(kBytes, start)) {}
  HWY_INLINE ByteVector operator()(ByteVector index) const { return hn::TableLookupBytesOr0(bytes, index); }
  ByteVector bytes;
};
constexpr int kPageBits = 4;

#endif

constexpr int kPageSize = 1 << kPageBits;

#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_SCALAR

template <int kPages>
using Pages = Page;

/// Calls `use` with the number of pages that hold a table of that size.
template <typename Use>
HWY_INLINE void with_pages(int /*size*/, const Use& use) {
  use.template operator()<1>();
}

#else

/// Each page holds its difference from the one before. An index is negative for the pages after its own, so the
/// differences that it finds add up to its entry.
template <int kPages>
struct Pages {
  HWY_INLINE explicit Pages(const std::uint8_t* table) {
    for (int page = 0; page < kPages; ++page) differences[page] = Page(table + page * kPageSize).bytes;
    for (int page = kPages - 1; page > 0; --page) differences[page] = differences[page] ^ differences[page - 1];
  }
  HWY_INLINE ByteVector operator()(ByteVector index) const {
    ByteVector found = look_up(0, index);
#pragma GCC unroll 8
    for (int page = 1; page < kPages; ++page) found = found ^ look_up(page, index - hn::Set(kBytes, page * kPageSize));
    return found;
  }
  HWY_INLINE ByteVector look_up(int page, ByteVector index) const {
#if HWY_ARCH_X86 && HWY_TARGET != HWY_EMU128
    return hn::TableLookupBytesOr0(differences[page], index);
#else
    return hn::TableLookupBytesOr0(differences[page], index & hn::Set(kBytes, 0x8F));
#endif
  }

  std::array<ByteVector, kPages> differences;
};

template <typename Use>
HWY_INLINE void with_pages(int size, const Use& use) {
  if (size <= 1 * kPageSize) return use.template operator()<1>();
  if (size <= 2 * kPageSize) return use.template operator()<2>();
  if (size <= 3 * kPageSize) return use.template operator()<3>();
  if (size <= 5 * kPageSize) return use.template operator()<5>();
  use.template operator()<8>();
}

#endif
