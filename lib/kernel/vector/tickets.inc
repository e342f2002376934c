// Part of lane_ops.cpp: pcg64_once_insecure (RXS M XS), several steps at a time.

constexpr std::uint64_t kPcgOutputMultiplier = 12605985483714917081ULL;

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

int draw_tickets(PcgState generator, std::uint16_t total, int lanes, IndexPlane& tickets, IndexPlane& rejected) {
  const std::uint32_t biased = 0x10000U % total;
  int rejections = 0;
  for (int lane = 0; lane < lanes; generator.state += generator.stride()) {
    std::uint64_t word = (generator.state ^ generator.state >> (5 + (generator.state >> 59))) * kPcgOutputMultiplier;
    word ^= word >> 43;
    for (int part = 0; part < kTicketsInWord; ++part, ++lane, word >>= 16) {
      const std::uint32_t product = (word & 0xFFFFU) * total;
      tickets[lane] = product >> 16;
      if ((product & 0xFFFFU) < biased && lane < lanes) rejected[rejections++] = lane;
    }
  }
  return rejections;
}

constexpr std::nullptr_t draw_lone_tickets = nullptr;

#else

HWY_INLINE WordVector shuffled(WordVector state) {
  return state ^ (hn::ShiftRight<5>(state) >> hn::ShiftRight<59>(state));
}

HWY_INLINE WordVector output_of(WordVector shuffled_state) {
  const WordVector word = shuffled_state * hn::Set(kWords, kPcgOutputMultiplier);
  return word ^ hn::ShiftRight<43>(word);
}

/// The first half of the work for each word. In one loop, the chain of steps is too long for the processor to overlap.
HWY_INLINE void shuffle_states(PcgState generator, int lanes, IndexPlane& words) {
  const WordVector start = hn::Set(kWords, generator.state);
  const WordVector stride = hn::Set(kWords, generator.stride());
  const std::uint64_t* leaps = kPcgLeaps.data();
  for (int first = 0; first < lanes; first += kLanePadding) {
#pragma GCC unroll 4
    for (int part = 0; part < kLanePadding; part += kWidth / 2, leaps += hn::MaxLanes(kWords)) {
      const WordVector state = start + hn::Load(kWords, leaps) * stride;
      hn::Store(hn::BitCast(kHalves, shuffled(state)), kHalves, &words[first + part]);
    }
  }
}

int draw_tickets(PcgState generator, std::uint16_t total, int lanes, IndexPlane& tickets, IndexPlane& rejected) {
  constexpr int kStep = kWidth / 2;
  shuffle_states(generator, lanes, tickets);
  const HalfVector totals = hn::Set(kHalves, total);
  const std::uint16_t biased = 0x10000U % total;
  int rejections = 0;
  for (int first = 0; first < lanes; first += kLanePadding) {
    HWY_ALIGN std::array<std::uint16_t, kLanePadding> remainders;
    HalfVector lowest = hn::Set(kHalves, biased);
#pragma GCC unroll 4
    for (int part = 0; part < kLanePadding; part += kStep) {
      const HalfVector bits =
          hn::BitCast(kHalves, output_of(hn::BitCast(kWords, hn::Load(kHalves, &tickets[first + part]))));
      hn::Store(hn::MulHigh(bits, totals), kHalves, &tickets[first + part]);
      hn::Store(bits * totals, kHalves, &remainders[part]);
      lowest = hn::Min(lowest, bits * totals);
    }
    if (HWY_LIKELY(hn::AllTrue(kHalves, hn::Eq(lowest, hn::Set(kHalves, biased))))) continue;
    std::uint64_t unfair = 0;
    for (int part = 0; part < kLanePadding; part += kStep) {
      unfair |= mask_bits(kHalves, hn::Lt(hn::Load(kHalves, &remainders[part]), hn::Set(kHalves, biased))) << part;
    }
    for (unfair &= first_lanes(lanes - first); unfair != 0; unfair &= unfair - 1) {
      rejected[rejections++] = first + std::countr_zero(unfair);
    }
  }
  return rejections;
}

bool draw_lone_tickets(std::uint64_t key, std::uint64_t first, std::span<const std::uint16_t> distances,
                       std::uint16_t total, IndexPlane& tickets) {
  const auto set = [](std::uint64_t word) HWY_ATTR { return hn::Set(kWords, word); };
  const auto times_total = [=](WordVector word) HWY_ATTR {
    return hn::MulEven(hn::BitCast(kQuarters, word), hn::Set(kQuarters, total));
  };
  constexpr std::size_t kStep = hn::MaxLanes(kWords);
  const WordVector first_input = set(key + (2 * first + 2) * kSplitMixStep);
  PerLane<std::uint64_t> words;
  for (std::size_t i = 0; i < distances.size(); i += kStep) {
    hn::Store(split_mix(first_input + load_widened(&distances[i]) * set(2 * kSplitMixStep)), kWords, &words[i]);
  }
  for (std::size_t i = 0; i < distances.size(); i += kStep) {
    const WordVector own_key = hn::Load(kWords, &words[i]);
    const WordVector increment = hn::ShiftLeft<1>(split_mix(own_key + set(2 * kSplitMixStep))) | set(1);
    const WordVector seed = split_mix(own_key + set(kSplitMixStep));
    hn::Store((seed + increment) * set(PcgState::kMultiplier) + increment, kWords, &words[i]);
  }
  for (std::size_t i = 0; i < distances.size(); i += kStep) {
    const WordVector word = output_of(shuffled(hn::Load(kWords, &words[i])));
    // All but the lowest 32 bits of word × total.
    hn::Store(times_total(hn::ShiftRight<32>(word)) + hn::ShiftRight<32>(times_total(word)), kWords, &words[i]);
  }
  std::uint32_t lowest = 1;
  for (std::size_t i = 0; i < distances.size(); ++i) {
    tickets[i] = words[i] >> 32;
    lowest = std::min(lowest, static_cast<std::uint32_t>(words[i]));
  }
  return lowest > 0;
}

#endif
