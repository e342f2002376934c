// Part of feature_player.cpp: the signs that a rule may win. Each word of a vector holds the cells that match one rule.

/// Each of these gives the mask of the rules that fail. `needs` is as in EightRules.
struct TooFewCells {
  HWY_INLINE auto operator()(WordVector cells, WordVector needs) const {
#if HWY_TARGET == HWY_AVX2
    const WordVector counts = hn::SumsOf8(hn::PopulationCount(hn::BitCast(kBytes, cells)));
#else
    const WordVector counts = hn::PopulationCount(cells);
#endif
    return hn::RebindMask(kWords, hn::Lt(hn::BitCast(kWins, counts), hn::BitCast(kWins, needs)));
  }
};

struct TooFewReels {
  HWY_INLINE auto operator()(WordVector cells, WordVector needs) const {
    const WordVector low = hn::Set(kWords, kLowBits * 0x7F);
    return hn::Not(hn::Eq(hn::AndNot(((cells & low) + low) | cells | low, needs), hn::Zero(kWords)));
  }
};

template <int kSize>
struct NoCluster {
  HWY_INLINE auto operator()(WordVector cells, WordVector /*needs*/) const {
    return hn::Eq(cluster_seeds<kSize>(cells), hn::Zero(kWords));
  }
};

/// The pairs of a lane and one of eight rules that may win in it.
class Signs {
 public:
  struct Sign {
    int lane;
    int rule;
    Bitboard matches;
  };

  template <typename Fails>
  HWY_INLINE void find(const EightRules& eight, int rules, const std::array<PackedBoard, kSeats>& boards,
                       const Column& windows, SomeLanes auto lanes) {
    alignas(8) std::array<std::uint8_t, kSeats> passing{};
    with_sorter(eight.bits, rules, [&](const auto& sort) HWY_ATTR {
      for (const int lane : lanes) sort(boards[lane], matches_[lane]);
    });
    const unsigned all = (1U << rules) - 1;
    for (const int lane : lanes) {
      std::uint64_t failing = 0;
      for (int at = 0; at < 8; at += kWordsInVector) {
        const WordVector cells = hn::Load(kWords, &matches_[lane][at]) & hn::Set(kWords, windows[lane]);
        failing |= mask_bits(kWords, Fails()(cells, hn::Load(kWords, &eight.needs[at]))) << at;
      }
      passing[lane] = all & ~failing;
    }
    windows_ = &windows;
    std::uint16_t* end = listed_.data();
    if constexpr (std::same_as<decltype(lanes), OneLane>) {
      for (const int rule : SetBits(passing[*lanes])) *end++ = 8 * *lanes + rule;
    } else {
      std::array<std::uint64_t, kSeats / 8> words;
      std::memcpy(words.data(), passing.data(), sizeof words);
      for (int i = 0; i < kSeats / 8; ++i) end = list_lanes(words[i], 64 * i, end);
    }
    size_ = static_cast<int>(end - listed_.data());
  }

  int size() const { return size_; }

  HWY_INLINE Sign operator[](int index) const {
    const int lane = listed_[index] / 8;
    const int rule = listed_[index] % 8;
    return {lane, rule, cells_of(matches_[lane][rule] & (*windows_)[lane])};
  }

  static constexpr int kMost = 8 * kSeats;

 private:
  std::array<EightSets, kSeats> matches_{};
  std::array<std::uint16_t, kMost + 64> listed_{};
  const Column* windows_ = nullptr;
  int size_ = 0;
};
