// Part of feature_player.cpp: a number for each of the rounds that are played side by side, and sets of those lanes.

constexpr int kSeats = 64;

/// The padding keeps one lane of many columns from meeting in a few sets of the cache.
struct alignas(64) Column : std::array<std::int64_t, kSeats + 8> {};

/// A truth as vector comparisons give it.
constexpr std::int64_t kAllBits = -1;

/// For counts that stay far from overflow.
HWY_INLINE std::int64_t is_above(std::uint64_t count, std::uint64_t most) {
  return static_cast<std::int64_t>((most - count) >> 63);
}

/// Sums and products that cannot fail, for lanes that may hold anything.
HWY_INLINE std::int64_t wrapping_add(std::uint64_t a, std::uint64_t b) { return static_cast<std::int64_t>(a + b); }
HWY_INLINE std::int64_t wrapping_times(std::uint64_t a, std::uint64_t b) { return static_cast<std::int64_t>(a * b); }

/// Any of the lanes. `set` and `where` may ask their function about every lane, so that the compiler can use vectors:
/// it must be safe for any numbers, and change nothing.
class Lanes {
 public:
  Lanes() = default;
  explicit Lanes(std::uint64_t bits) : bits_(bits) {}
  static Lanes only(int lane) { return Lanes(std::uint64_t{1} << lane); }
  static Lanes all() { return Lanes(~std::uint64_t{0}); }

  SetBits begin() const { return SetBits(bits_); }
  static std::default_sentinel_t end() { return {}; }
  bool empty() const { return bits_ == 0; }
  int count() const { return std::popcount(bits_); }
  static constexpr int capacity() { return kSeats; }
  Lanes as_lanes() const { return *this; }
  bool has(int lane) const { return (bits_ >> lane & 1) != 0; }

  Lanes operator|(Lanes other) const { return Lanes(bits_ | other.bits_); }
  Lanes operator&(Lanes other) const { return Lanes(bits_ & other.bits_); }
  Lanes operator-(Lanes other) const { return Lanes(bits_ & ~other.bits_); }
  Lanes& operator|=(Lanes other) { return *this = *this | other; }

  /// The first so many, or all.
  HWY_INLINE Lanes first(int most) const {
    return most >= count() ? *this : Lanes(bits_ & (bits_of(nth_cell(cells_of(bits_), most)) - 1));
  }

  /// Those that pass a test, which is asked once about each of them and about no other.
  HWY_INLINE Lanes passing(const auto& test) const {
    std::uint64_t passed = 0;
    for (const int lane : *this) passed |= std::uint64_t{test(lane)} << lane;
    return Lanes(passed);
  }

#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_AVX2
  HWY_INLINE void set(Column& out, const auto& number_in) const {
    alignas(64) std::array<std::int64_t, kSeats> numbers;
    for (int lane = 0; lane < kSeats; ++lane) numbers[lane] = number_in(lane);
    for (int at = 0; at < kSeats; at += kNumbersInVector)
      store_where(bits_ >> at, hn::Load(kWins, &numbers[at]), &out[at]);
  }

  /// Those for which a number is not 0.
  HWY_INLINE Lanes where(const auto& number_in) const {
    alignas(64) std::array<std::int64_t, kSeats> numbers;
    for (int lane = 0; lane < kSeats; ++lane) numbers[lane] = number_in(lane);
    return *this & Lanes(nonzero_among(numbers.data()));
  }
#else
  HWY_INLINE void set(Column& out, const auto& number_in) const {
    for (const int lane : *this) out[lane] = number_in(lane);
  }
  HWY_INLINE Lanes where(const auto& number_in) const {
    return passing([&](int lane) HWY_ATTR { return number_in(lane) != 0; });
  }
#endif

 private:
  std::uint64_t bits_ = 0;
};

/// One lane, or none. Code that is written for any Lanes becomes straight scalar code with this.
class OneLane {
 public:
  OneLane() = default;
  explicit OneLane(int lane, bool is_there = true) : lane_(lane), is_there_(is_there) {}

  OneLane begin() const { return *this; }
  static std::default_sentinel_t end() { return {}; }
  int operator*() const { return lane_; }
  void operator++() { is_there_ = false; }
  bool operator==(std::default_sentinel_t /*end*/) const { return empty(); }
  bool empty() const { return !is_there_; }
  static constexpr int capacity() { return 1; }

  OneLane operator&(Lanes other) const { return OneLane(lane_, is_there_ && other.has(lane_)); }
  OneLane operator-(OneLane other) const { return OneLane(lane_, is_there_ && other.empty()); }
  OneLane operator|(OneLane other) const { return OneLane(lane_, is_there_ || other.is_there_); }

  Lanes as_lanes() const { return Lanes(std::uint64_t{is_there_} << lane_); }

  HWY_INLINE OneLane passing(const auto& test) const { return OneLane(lane_, is_there_ && test(lane_)); }
  HWY_INLINE OneLane where(const auto& number_in) const { return OneLane(lane_, is_there_ && number_in(lane_) != 0); }
  HWY_INLINE void set(Column& out, const auto& number_in) const {
    if (is_there_) out[lane_] = number_in(lane_);
  }

 private:
  int lane_ = 0;
  bool is_there_ = false;
};

template <typename T>
concept SomeLanes = std::same_as<T, Lanes> || std::same_as<T, OneLane>;

HWY_INLINE void fill(SomeLanes auto lanes, Column& out, std::int64_t number) {
  lanes.set(out, [number](int /*lane*/) HWY_ATTR { return number; });
}

HWY_INLINE void copy(SomeLanes auto lanes, Column& out, const Column& from) {
  lanes.set(out, [&](int lane) HWY_ATTR { return from[lane]; });
}

/// For counts that stay far from overflow.
HWY_INLINE void grow(SomeLanes auto lanes, Column& out, std::int64_t step) {
  lanes.set(out, [&out, step](int lane) HWY_ATTR { return wrapping_add(out[lane], step); });
}

HWY_INLINE auto nonzero(SomeLanes auto lanes, const Column& numbers) {
  return lanes.where([&](int lane) HWY_ATTR { return numbers[lane]; });
}

/// Leaves the block to the plain evaluator.
[[noreturn, gnu::cold, gnu::noinline]] void give_up() { throw InputError("a round for the plain evaluator"); }

HWY_INLINE void require(bool condition) {
  if (!condition) [[unlikely]]
    give_up();
}

/// Gives up if `fault_in` is not 0 in one of the lanes.
HWY_INLINE void forbid(SomeLanes auto lanes, const auto& fault_in) { require(lanes.where(fault_in).empty()); }

HWY_INLINE void add(SomeLanes auto lanes, Column& out, const Column& a, const Column& b) {
  const auto sum_in = [&](int lane) HWY_ATTR { return wrapping_add(a[lane], b[lane]); };
  forbid(lanes, [&](int lane) HWY_ATTR { return ((a[lane] ^ sum_in(lane)) & (b[lane] ^ sum_in(lane))) >> 63; });
  lanes.set(out, sum_in);
}

HWY_INLINE void subtract(SomeLanes auto lanes, Column& out, const Column& a, const Column& b) {
  const auto rest_in = [&](int lane) HWY_ATTR { return wrapping_add(a[lane], -static_cast<std::uint64_t>(b[lane])); };
  forbid(lanes, [&](int lane) HWY_ATTR { return ((a[lane] ^ b[lane]) & (a[lane] ^ rest_in(lane))) >> 63; });
  lanes.set(out, rest_in);
}

/// The lanes in which either number is negative, or has more than 31 bits.
HWY_INLINE auto with_large(SomeLanes auto lanes, const Column& a, const Column& b) {
  return lanes.where([&](int lane) HWY_ATTR { return static_cast<std::uint64_t>(a[lane] | b[lane]) >> 31; });
}

HWY_INLINE void multiply(SomeLanes auto lanes, Column& out, const Column& a, const Column& b) {
  const auto large = with_large(lanes, a, b);
  (lanes - large).set(out, [&](int lane) HWY_ATTR {
    return wrapping_times(static_cast<std::uint32_t>(a[lane]), static_cast<std::uint32_t>(b[lane]));
  });
  for (const int lane : large) out[lane] = checked_multiply(a[lane], b[lane]);
}

/// For small whole numbers. Returns the lanes that it has not served.
template <SomeLanes Some>
HWY_INLINE Some floor_divide(Some lanes, Column& out, const Column& a, const Column& b) {
  const Some small = nonzero(lanes, b) - with_large(lanes, a, b);
  small.set(out, [&](int lane) HWY_ATTR {
    const auto low = [](std::int64_t number) { return static_cast<std::int32_t>(number & INT32_MAX); };
    return static_cast<std::int32_t>(static_cast<double>(low(a[lane])) / std::max(low(b[lane]), 1));
  });
  return lanes - small;
}

/// Calls `visit(lane, bit)` for each bit that is set, and clears them. It takes the first bit of every lane, and then
/// the second, since no processor could foresee where each lane's own loop ends.
HWY_INLINE void for_each_bit(SomeLanes auto lanes, Column& bits, const auto& visit) {
  while (!(lanes = nonzero(lanes, bits)).empty()) {
    for (const int lane : lanes) visit(lane, std::countr_zero(static_cast<std::uint64_t>(bits[lane])));
    lanes.set(bits, [&](int lane) HWY_ATTR { return bits[lane] & wrapping_add(bits[lane], -1); });
  }
}
