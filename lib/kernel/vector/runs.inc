// Part of lane_ops.cpp: reading whole lines by a RunTable.

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

constexpr RunMarks kRunMarks = RunMarks::kNone;
constexpr std::nullptr_t read_runs = nullptr;

#else
#if HWY_TARGET == HWY_AVX3_DL

constexpr RunMarks kRunMarks = RunMarks::kPatterns;

struct LineStart {
  LineStart() = default;
  explicit LineStart(ByteVector first) : common(first) {}
  HWY_INLINE void add(ByteVector mark) { common = common & mark; }
  HWY_INLINE ByteVector sure_code(const Page& sure_codes) const { return sure_codes(common); }

  ByteVector common;
};

#else

constexpr RunMarks kRunMarks = RunMarks::kNumbers;

struct LineStart {
  static constexpr hn::RebindToSigned<Bytes> kSigned{};

  LineStart() = default;
  explicit LineStart(ByteVector first) : lowest(first), highest(hn::Max(first, hn::Set(kBytes, 0x80))) {}
  HWY_INLINE void add(ByteVector mark) {
    lowest = hn::BitCast(kBytes, hn::Min(hn::BitCast(kSigned, lowest), hn::BitCast(kSigned, mark)));
    highest = hn::Max(highest, mark);
  }
  HWY_INLINE ByteVector sure_code(const Page& sure_codes) const {
    return sure_codes(lowest ^ hn::VecFromMask(kBytes, hn::Eq(lowest, highest)));
  }

  ByteVector lowest;
  ByteVector highest;
};

#endif

void read_runs(const RunTable& table, std::span<const Plane* const> marks, int lanes, Plane& codes) {
  constexpr int kVectors = 4;
  static_assert(kLanes % (kVectors * kWidth) == 0);
  const SymbolTable* const sure_codes = table.sure_codes.data();
  const std::size_t first_sure = table.first_sure_reel;
  for (int lane = 0; lane < lanes; lane += kVectors * kWidth) {
    std::array<LineStart, kVectors> starts;
    std::array<ByteVector, kVectors> best;
    const auto each = [](const auto& visit) HWY_ATTR { visit(0), visit(1), visit(2), visit(3); };
    const auto add = [&](const Plane& cell)
                         HWY_ATTR { each([&](int i) HWY_ATTR { starts[i].add(load(cell, lane + i * kWidth)); }); };
    each([&](int i) HWY_ATTR { starts[i] = LineStart(load(*marks[0], lane + i * kWidth)); });
    for (std::size_t reel = 1; reel <= first_sure; ++reel) add(*marks[reel]);
    const Page shortest(sure_codes[first_sure].bytes.data());
    each([&](int i) HWY_ATTR { best[i] = starts[i].sure_code(shortest); });
    for (std::size_t reel = first_sure + 1; reel < marks.size(); ++reel) {
      add(*marks[reel]);
      const Page longer(sure_codes[reel].bytes.data());
      each([&](int i) HWY_ATTR { best[i] = hn::Max(best[i], starts[i].sure_code(longer)); });
    }
    each([&](int i) HWY_ATTR { store(best[i], codes, lane + i * kWidth); });
  }
  for (int lane = lanes; lane < whole_tiles(lanes); lane += kWidth) hn::StoreU(hn::Zero(kBytes), kBytes, &codes[lane]);
}

#endif
