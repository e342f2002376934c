// Part of lane_ops.cpp: from the place where a reel lands to the symbols in its window.

#if HWY_TARGET == HWY_SCALAR

void split_words(const PerLane<std::uint32_t>& words, int lanes, std::span<Plane> rows) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (int lane = 0; lane < lanes; ++lane) rows[row][lane] = words[lane] >> 8 * row;
  }
}

void look_up_window(const WindowTable& table, const IndexPlane& places, int lanes, Plane* rows) {
  for (int row = 0; row < table.rows(); ++row) {
    const std::uint8_t* symbols = table.row(row);
    Plane& out = rows[row];
#pragma GCC unroll 8
    for (int lane = 0; lane < lanes; ++lane) out[lane] = symbols[places[lane]];
  }
}

#else

void split_words(const PerLane<std::uint32_t>& words, int lanes, std::span<Plane> rows) {
  for (int lane = 0; lane < lanes; lane += kWidth) {
    const auto part = [&](int index) HWY_ATTR {
      return hn::BitCast(kBytes, hn::Load(kQuarters, &words[lane + index * kWidth / 4]));
    };
    const std::array even{hn::ConcatEven(kBytes, part(1), part(0)), hn::ConcatEven(kBytes, part(3), part(2))};
    const std::array odd{hn::ConcatOdd(kBytes, part(1), part(0)), hn::ConcatOdd(kBytes, part(3), part(2))};
    store(hn::ConcatEven(kBytes, even[1], even[0]), rows[0], lane);
    if (rows.size() > 1) store(hn::ConcatEven(kBytes, odd[1], odd[0]), rows[1], lane);
    if (rows.size() > 2) store(hn::ConcatOdd(kBytes, even[1], even[0]), rows[2], lane);
    if (rows.size() > 3) store(hn::ConcatOdd(kBytes, odd[1], odd[0]), rows[3], lane);
  }
}

void look_up_words(const WindowTable& table, const IndexPlane& places, int lanes, Plane* rows) {
  for (int first = 0; first < table.rows(); first += WindowTable::kRowsInWord) {
    const std::uint32_t* const symbols = table.rows_from(first);
    PerLane<std::uint32_t> words;
    std::fill_n(&words[lanes], kWidth, 0);
#pragma GCC unroll 8
    for (int lane = 0; lane < lanes; ++lane) words[lane] = symbols[places[lane]];
    split_words(words, lanes, std::span(rows + first, std::min(table.rows() - first, WindowTable::kRowsInWord)));
  }
}

/// For longer strips, trying each page costs more than a look-up for each lane.
constexpr int kMostPlacesInLanes = (HWY_TARGET == HWY_AVX3_DL ? 12 : 1) * WindowTable::kPage;

/// The low 7 bits of each place, after a shift.
template <int kShift>
HWY_INLINE void narrow(const IndexPlane& places, int lanes, Plane& bytes) {
  for (int lane = 0; lane < lanes; lane += kWidth) {
    const auto first = hn::BitCast(kBytes, hn::ShiftRight<kShift>(hn::Load(kHalves, &places[lane])));
    const auto second = hn::BitCast(kBytes, hn::ShiftRight<kShift>(hn::Load(kHalves, &places[lane + kWidth / 2])));
    store(hn::ConcatEven(kBytes, second, first) & hn::Set(kBytes, WindowTable::kPage - 1), bytes, lane);
  }
}

void look_up_window(const WindowTable& table, const IndexPlane& places, int lanes, Plane* rows) {
  const int size = table.places();
  if (size > kMostPlacesInLanes) return look_up_words(table, places, lanes, rows);
  Plane offsets;
  narrow<0>(places, lanes, offsets);
  with_pages<1, 2, 3, 4, 5, 6>(size, [&, lanes]<int kPages>() HWY_ATTR {
    for (int row = 0; row < table.rows(); ++row) {
      const Pages<kPages> lookup(table.row(row));
      Plane& out = rows[row];
#pragma GCC unroll 2
      for (int lane = 0; lane < lanes; lane += kWidth) store(lookup(load(offsets, lane)), out, lane);
    }
  });
  if (size <= WindowTable::kPage) return;
  Plane pages;
  narrow<std::countr_zero(unsigned{WindowTable::kPage})>(places, lanes, pages);
  for (int page = 1; page * WindowTable::kPage < size; ++page) {
    for (int row = 0; row < table.rows(); ++row) {
      const Pages<kAllPages> lookup(table.row(row) + page * WindowTable::kPage);
      Plane& out = rows[row];
#pragma GCC unroll 2
      for (int lane = 0; lane < lanes; lane += kWidth) {
        const auto is_here = hn::Eq(load(pages, lane), hn::Set(kBytes, page));
        store(hn::IfThenElse(is_here, lookup(load(offsets, lane)), load(out, lane)), out, lane);
      }
    }
  }
}

#endif
