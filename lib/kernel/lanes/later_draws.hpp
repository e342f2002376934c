#pragma once

#include <pcg_random.hpp>

#include "kernel/lanes/lane_ops.hpp"
#include "kernel/lanes/split_mix.hpp"

namespace reelmath {

/// Neighbouring PCG states and streams are correlated, so both are hashed from the key.
class Generator : public pcg64_once_insecure {
 public:
  [[gnu::always_inline]] explicit Generator(std::uint64_t key) : pcg64_once_insecure(derive(key, 0), derive(key, 1)) {}
  PcgState raw() const { return {state_, increment()}; }
  /// `advance`, within a page.
  void leap(int steps) { state_ += kPcgLeaps[steps] * raw().stride(); }
};

constexpr std::uint64_t lone_key(std::uint64_t draw_key, std::uint64_t spin_number) {
  return derive(draw_key, 2 * spin_number + 1);
}

/// A ticket for one draw of a numbered spin, from a generator of its own.
[[gnu::always_inline]] inline std::uint64_t lone_ticket(std::uint64_t draw_key, std::uint64_t spin_number,
                                                        std::uint64_t total) {
  for (Generator generator(lone_key(draw_key, spin_number));;) {
    const Uint128 product = Uint128{generator()} * total;
    if (is_fair(product, total)) return static_cast<std::uint64_t>(product >> 64);
  }
}

/// How the numbered spins of a mode make the draws that are not made as the reels land.
struct LaterDraws {
  /// What a spin's draws follow from.
  std::uint64_t spin_key(std::uint64_t spin_number) const { return are_keyed ? derive(key, spin_number) : spin_number; }

  [[gnu::always_inline]] std::uint64_t ticket(std::uint64_t of_spin, const DrawName& draw_name,
                                              std::uint64_t total) const {
    return are_keyed ? ticket_of_spin(of_spin, draw_name, total)
                     : lone_ticket(derive(key, label_of(draw_name)), of_spin, total);
  }

  std::uint64_t key = 0;
  bool are_keyed = false;  // as they are with logic, whose many single draws must be quick
};

}  // namespace reelmath
