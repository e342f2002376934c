// Part of lane_ops.cpp: adding up the pays of lines in 16-bit lanes.

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

constexpr std::nullptr_t add_pays = nullptr;
constexpr std::nullptr_t settle_pays = nullptr;

#else

void add_pays(const PayTable& table, std::span<const Plane> codes, int lanes, IndexPlane& sums) {
  with_pages<1, 2, 3, 5>(table.low.size, [=, &table, &sums]<int kPages>() HWY_ATTR {
    const Pages<kPages> low_bytes(table.low.bytes.data());
    const Pages<kPages> high_bytes(table.high.bytes.data());
    for (int lane = 0; lane < lanes; lane += kWidth) {
      HalfVector first = hn::Load(kHalves, &sums[lane]);
      HalfVector second = hn::Load(kHalves, &sums[lane + kWidth / 2]);
#pragma GCC unroll 2
      for (const Plane& line : codes) {
        const ByteVector low = low_bytes(load(line, lane));
        const ByteVector high = high_bytes(load(line, lane));
        first = hn::SaturatedAdd(first, hn::BitCast(kHalves, hn::InterleaveLower(kBytes, low, high)));
        second = hn::SaturatedAdd(second, hn::BitCast(kHalves, hn::InterleaveUpper(kBytes, low, high)));
      }
      hn::Store(first, kHalves, &sums[lane]);
      hn::Store(second, kHalves, &sums[lane + kWidth / 2]);
    }
  });
}

/// Where `add_pays` keeps a lane's sum. Interleaving splits each 16 lanes between two vectors.
constexpr unsigned place_of_sum(unsigned lane) {
  return lane / kWidth * kWidth + lane / 8 % 2 * (kWidth / 2) + lane % kWidth / 16 * 8 + lane % 8;
}

bool settle_pays(const IndexPlane& sums, std::uint32_t unit, int lanes, std::int64_t* wins) {
  HalfVector largest = hn::Zero(kHalves);
  for (int lane = 0; lane < lanes; lane += kWidth) {
    largest = hn::Max(largest, hn::Max(hn::Load(kHalves, &sums[lane]), hn::Load(kHalves, &sums[lane + kWidth / 2])));
  }
  if (!hn::AllFalse(kHalves, hn::Eq(largest, hn::Set(kHalves, PayTable::kFull)))) return false;

  int lane = 0;
  for (; lane + kWidth <= lanes; lane += kWidth) {
#pragma GCC unroll 8
    for (int part = 0; part < kWidth; part += kWidth / 8) {
      const WordVector units = load_widened(&sums[lane + place_of_sum(part)]);
      const auto ticks = hn::MulEven(hn::BitCast(kQuarters, units), hn::Set(kQuarters, unit));
      hn::StoreU(hn::LoadU(kWins, wins + lane + part) + hn::BitCast(kWins, ticks), kWins, wins + lane + part);
    }
  }
  for (; lane < lanes; ++lane) wins[lane] += std::int64_t{unit} * sums[place_of_sum(lane)];
  return true;
}

#endif
