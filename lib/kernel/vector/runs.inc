// Part of lane_ops.cpp: reading whole lines by a RunTable.

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

constexpr RunMarks kRunMarks = RunMarks::kNone;
constexpr std::nullptr_t read_runs = nullptr;

#else
#if HWY_TARGET == HWY_AVX3_DL

constexpr RunMarks kRunMarks = RunMarks::kPatterns;
constexpr int kMostRunPages = 2;

HWY_INLINE ByteVector run_index(ByteVector common) { return common; }

#else

constexpr RunMarks kRunMarks = RunMarks::kNumbers;
constexpr int kMostRunPages = 1;

/// Negative once the run has ended.
HWY_INLINE ByteVector run_index(ByteVector common) { return common - Pages<1>(kNumberChecks.data())(common); }

#endif

/// For the usual sizes, with all tables and addresses in registers.
template <int kPages, int kFirstSure, int kReels>
void read_short_runs(const RunTable& table, const Plane* marks, std::span<const LinePlanes> lines, int lanes,
                     Plane* codes) {
  std::array<Pages<kPages>, kReels> sure_codes;
  unrolled<kFirstSure, kReels>([&](int reel)
                                   HWY_ATTR { sure_codes[reel] = Pages<kPages>(table.sure_codes[reel].bytes.data()); });
  for (const LinePlanes& line : lines) {
    std::array<const Plane*, kReels> cells;
    unrolled<0, kReels>([&](int reel) HWY_ATTR { cells[reel] = &marks[line[reel]]; });
    Plane& out = *codes++;
    for (int first = 0; first < lanes; first += 4 * kWidth) {
      unrolled<0, 4>([&](int i) HWY_ATTR {
        const int lane = first + i * kWidth;
        ByteVector common = load(*cells[0], lane);
        unrolled<1, kFirstSure + 1>([&](int reel) HWY_ATTR { common = common & load(*cells[reel], lane); });
        ByteVector best = sure_codes[kFirstSure](run_index(common));
        unrolled<kFirstSure + 1, kReels>([&](int reel) HWY_ATTR {
          common = common & load(*cells[reel], lane);
          best = hn::Max(best, sure_codes[reel](run_index(common)));
        });
        store(best, out, lane);
      });
    }
  }
}

void read_any_runs(const RunTable& table, const Plane* marks, std::span<const LinePlanes> lines, int lanes,
                   Plane* codes) {
  const std::span<const SymbolTable> sure_codes = table.sure_codes;
  for (const LinePlanes& line : lines) {
    Plane& out = *codes++;
    for (int lane = 0; lane < lanes; lane += 2 * kWidth) {
      std::array common{hn::Set(kBytes, 0xFF), hn::Set(kBytes, 0xFF)};
      std::array best{hn::Zero(kBytes), hn::Zero(kBytes)};
      for (std::size_t reel = 0; reel < sure_codes.size(); ++reel) {
        const Pages<kMostRunPages> sure(sure_codes[reel].bytes.data());
        unrolled<0, 2>([&](int i) HWY_ATTR {
          common[i] = common[i] & load(marks[line[reel]], lane + i * kWidth);
          best[i] = hn::Max(best[i], sure(run_index(common[i])));
        });
      }
      unrolled<0, 2>([&](int i) HWY_ATTR { store(best[i], out, lane + i * kWidth); });
    }
  }
}

template <int kPages, int kFirstSure>
auto run_reader_for(std::size_t reels) {
  constexpr std::array kFromThree{read_short_runs<kPages, kFirstSure, 3>, read_short_runs<kPages, kFirstSure, 4>,
                                  read_short_runs<kPages, kFirstSure, 5>, read_short_runs<kPages, kFirstSure, 6>};
  return reels >= 3 && reels - 3 < kFromThree.size() ? kFromThree[reels - 3] : read_any_runs;
}

template <int kPages>
auto run_reader_for(const RunTable& table) {
  if (table.first_sure_reel == 0) return read_any_runs;
  return (table.first_sure_reel == 1 ? run_reader_for<kPages, 1> : run_reader_for<kPages, 2>)(table.sure_codes.size());
}

void read_runs(const RunTable& table, const Plane* marks, std::span<const LinePlanes> lines, int lanes, Plane* codes) {
  const bool fits_page = table.sure_codes.front().size <= kPageSize;
  (fits_page ? run_reader_for<1>(table) : run_reader_for<kMostRunPages>(table))(table, marks, lines, lanes, codes);
  for (Plane& line : std::span(codes, lines.size())) std::fill(&line[lanes], &line[whole_tiles(lanes)], 0);
}

#endif
