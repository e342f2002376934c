// Part of lane_ops.cpp: table look-ups in byte lanes.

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
constexpr int kMostPages = 16;

#elif HWY_TARGET == HWY_SCALAR

struct Page {
  explicit Page(const std::uint8_t* start) : bytes(start) {}
  ByteVector operator()(ByteVector index) const { return hn::Set(kBytes, bytes[hn::GetLane(index)]); }
  const std::uint8_t* bytes;
};
constexpr int kPageBits = 7;

#else

/// 16 bytes of a table, held in a register.
struct Page {
  explicit Page(const std::uint8_t* start) : bytes(hn::LoadDup128(kBytes, start)) {}
  HWY_INLINE ByteVector operator()(ByteVector index) const { return hn::TableLookupBytes(bytes, index); }
  ByteVector bytes;
};
constexpr int kPageBits = 4;
constexpr int kMostPages = 16;

#endif

constexpr int kPageSize = 1 << kPageBits;

/// A table of several pages, tried in turn.
HWY_INLINE ByteVector look_up_pages(const std::uint8_t* table, int size, ByteVector page, ByteVector offset) {
  ByteVector found = Page(table)(offset);
  for (int index = 1; index * kPageSize < size; ++index) {
    found = hn::IfThenElse(hn::Eq(page, hn::Set(kBytes, index)), Page(table + index * kPageSize)(offset), found);
  }
  return found;
}

/// Calls `use` with the quickest function that maps symbols through the table.
template <typename Use>
HWY_INLINE void with_lookup(const SymbolTable& table, const Use& use) {
  if (table.size <= kPageSize) return use(Page(table.bytes.data()));
  use([&](ByteVector symbols) HWY_ATTR {
    return look_up_pages(table.bytes.data(), table.size, hn::ShiftRight<kPageBits>(symbols),
                         symbols & hn::Set(kBytes, kPageSize - 1));
  });
}

void map(const SymbolTable& table, std::span<const Plane> cells, int lanes, Plane* out) {
  with_lookup(table, [=](const auto& lookup) HWY_ATTR {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      for (int lane = 0; lane < lanes; lane += kWidth) store(lookup(load(cells[i], lane)), out[i], lane);
    }
  });
}

void sum(const SymbolTable& table, std::span<const Plane> cells, int lanes, Plane& out) {
  with_lookup(table, [=, &out](const auto& lookup) HWY_ATTR {
    for (int lane = 0; lane < lanes; lane += kWidth) {
      ByteVector total = hn::Zero(kBytes);
      for (const Plane& cell : cells) total = total + lookup(load(cell, lane));
      store(total, out, lane);
    }
  });
}

void read_run(const SymbolTable& table, const Run& run, int lanes, Plane* sums, Plane& length) {
  with_lookup(table, [=, &length](const auto& lookup) HWY_ATTR {
    const ByteVector one = hn::Set(kBytes, 1);
    for (int lane = 0; lane < lanes; lane += kWidth) {
      ByteVector open = one;
      ByteVector reels = hn::Zero(kBytes);
      const Plane* column = run.first_column;
      for (int step = 0; step < run.reels; ++step, column += step < run.reels ? run.stride : 0) {
        ByteVector total = lookup(load(column[0], lane));
        for (int row = 1; row < run.rows; ++row) total = total + lookup(load(column[row], lane));
        open = hn::Min(open, total);
        reels = reels + open;
        store(hn::IfThenElse(nonzero(open), total, one), sums[step], lane);
      }
      store(reels, length, lane);
    }
  });
}

void pack_bits(const SymbolTable& table, std::span<const Plane> cells, int lanes, Plane& out) {
  with_lookup(table, [=, &out](const auto& lookup) HWY_ATTR {
    for (int lane = 0; lane < lanes; lane += kWidth) {
      ByteVector bits = hn::Zero(kBytes);
      for (std::size_t i = cells.size(); i-- > 0;) bits = bits + bits + lookup(load(cells[i], lane));
      store(bits, out, lane);
    }
  });
}

void look_up_one_by_one(const WindowTable& table, const IndexPlane& places, int lanes, Plane* rows) {
  for (int row = 0; row < table.rows(); ++row) {
    const std::uint8_t* symbols = table.row(row);
    Plane& out = rows[row];
#pragma GCC unroll 8
    for (int lane = 0; lane < lanes; ++lane) out[lane] = symbols[places[lane]];
  }
}

#if HWY_TARGET == HWY_SCALAR

constexpr auto look_up_window = look_up_one_by_one;

#else

void look_up_window(const WindowTable& table, const IndexPlane& places, int lanes, Plane* rows) {
  const int size = table.places();
  if (size > kMostPages * kPageSize) return look_up_one_by_one(table, places, lanes, rows);
  constexpr hn::ScalableTag<std::uint16_t> kHalves;
  const auto narrow = [](auto first, auto second) HWY_ATTR {
    return hn::ConcatEven(kBytes, hn::BitCast(kBytes, second), hn::BitCast(kBytes, first));
  };
  const int height = table.rows();
  const std::uint8_t* const top = table.row(0);
  const std::ptrdiff_t stride = height > 1 ? table.row(1) - top : 0;
  for (int lane = 0; lane < lanes; lane += kWidth) {
    const auto first = hn::Load(kHalves, &places[lane]);
    const auto second = hn::Load(kHalves, &places[lane + kWidth / 2]);
    const ByteVector offset = narrow(first, second) & hn::Set(kBytes, kPageSize - 1);
    if (size <= kPageSize) {
      for (int row = 0; row < height; ++row) store(Page(top + row * stride)(offset), rows[row], lane);
      continue;
    }
    const ByteVector page = narrow(hn::ShiftRight<kPageBits>(first), hn::ShiftRight<kPageBits>(second));
    for (int row = 0; row < height; ++row)
      store(look_up_pages(top + row * stride, size, page, offset), rows[row], lane);
  }
}

#endif
