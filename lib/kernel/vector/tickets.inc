// Part of lane_ops.cpp: pcg64_once_insecure (RXS M XS), several steps at a time.

constexpr std::uint64_t kPcgMultiplier = 6364136223846793005ULL;
constexpr std::uint64_t kPcgOutputMultiplier = 12605985483714917081ULL;

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

int draw_tickets(PcgState generator, std::uint16_t total, int lanes, IndexPlane& tickets, IndexPlane& rejected) {
  const std::uint32_t biased = 0x10000U % total;
  int rejections = 0;
  for (int lane = 0; lane < lanes; generator.state = generator.state * kPcgMultiplier + generator.increment) {
    std::uint64_t word = (generator.state ^ generator.state >> (5 + (generator.state >> 59))) * kPcgOutputMultiplier;
    word ^= word >> 43;
    for (int part = 0; part < 4; ++part, ++lane, word >>= 16) {
      const std::uint32_t product = (word & 0xFFFFU) * total;
      tickets[lane] = product >> 16;
      if ((product & 0xFFFFU) < biased && lane < lanes) rejected[rejections++] = lane;
    }
  }
  return rejections;
}

#else

int draw_tickets(PcgState generator, std::uint16_t total, int lanes, IndexPlane& tickets, IndexPlane& rejected) {
  constexpr hn::ScalableTag<std::uint64_t> kWords;
  constexpr hn::ScalableTag<std::uint16_t> kHalves;
  constexpr int kStep = kWidth / 2;

  // Vector lane i starts i steps ahead, and each then leaps over the others' steps.
  HWY_ALIGN std::array<std::uint64_t, kWidth / 8> starts;
  std::uint64_t leap_multiplier = 1;
  std::uint64_t leap_increment = 0;
  for (std::uint64_t& start : starts) {
    start = generator.state * leap_multiplier + leap_increment;
    leap_multiplier *= kPcgMultiplier;
    leap_increment = leap_increment * kPcgMultiplier + generator.increment;
  }
  auto state = hn::Load(kWords, starts.data());
  const auto totals = hn::Set(kHalves, total);
  const auto biased = hn::Set(kHalves, 0x10000U % total);
  int rejections = 0;
  for (int lane = 0; lane < lanes; lane += kStep) {
    auto word = state ^ (state >> (hn::ShiftRight<59>(state) + hn::Set(kWords, 5)));
    word = word * hn::Set(kWords, kPcgOutputMultiplier);
    const auto bits = hn::BitCast(kHalves, word ^ hn::ShiftRight<43>(word));
    state = state * hn::Set(kWords, leap_multiplier) + hn::Set(kWords, leap_increment);
    hn::Store(hn::MulHigh(bits, totals), kHalves, &tickets[lane]);
    const auto unfair = hn::Lt(bits * totals, biased);
    if (HWY_LIKELY(hn::AllFalse(kHalves, unfair))) continue;
    for (std::uint64_t mask = mask_bits(kHalves, unfair); mask != 0; mask &= mask - 1) {
      const int at = lane + std::countr_zero(mask);
      if (at < lanes) rejected[rejections++] = at;
    }
  }
  return rejections;
}

#endif
