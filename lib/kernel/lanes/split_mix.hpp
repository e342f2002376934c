#pragma once

#include <array>
#include <cstdint>

#include "rules/chance.hpp"
#include "support/checked.hpp"

namespace reelmath {

/// SplitMix64, which derives keys and seeds: the step between its inputs, and the multipliers of its mix.
constexpr std::uint64_t kSplitMixStep = 0x9E3779B97F4A7C15ULL;
constexpr std::array<std::uint64_t, 2> kSplitMixMultipliers{0xBF58476D1CE4E5B9ULL, 0x94D049BB133111EBULL};

constexpr std::uint64_t split_mix(std::uint64_t mixed) {
  mixed = (mixed ^ mixed >> 30) * kSplitMixMultipliers[0];
  mixed = (mixed ^ mixed >> 27) * kSplitMixMultipliers[1];
  return mixed ^ mixed >> 31;
}

/// A key derived from another: the SplitMix64 output for step `label` + 1 from `key`.
constexpr std::uint64_t derive(std::uint64_t key, std::uint64_t label) {
  return split_mix(key + (label + 1) * kSplitMixStep);
}

constexpr std::uint64_t label_of(const DrawName& draw_name) {
  const auto field = [](auto value, int shift) { return static_cast<std::uint64_t>(value) << shift; };
  return field(draw_name.kind, 48) | field(draw_name.evaluation, 32) | field(draw_name.item, 16) |
         field(draw_name.place, 0);
}

/// Lemire's method: a word gives a ticket below `total`, unless that would be biased.
[[gnu::always_inline]] constexpr bool is_fair(Uint128 word_times_total, std::uint64_t total) {
  const auto low = static_cast<std::uint64_t>(word_times_total);
  return __builtin_expect(static_cast<long>(low >= total), 1) != 0 || low >= -total % total;
}

/// A ticket from the words that follow from a spin's key and a draw's name.
[[gnu::always_inline]] constexpr std::uint64_t keyed_ticket(std::uint64_t spin_key, const DrawName& draw_name,
                                                            std::uint64_t total) {
  for (std::uint64_t word = derive(spin_key, label_of(draw_name));; word = derive(word, 0)) {
    const Uint128 product = Uint128{word} * total;
    if (is_fair(product, total)) return static_cast<std::uint64_t>(product >> 64);
  }
}

/// The draws that make a board are many, so four neighbours share a word, and each takes 16 bits of it.
struct SharedWord {
  static constexpr int kDraws = 4;

  constexpr explicit SharedWord(const DrawName& draw_name)
      : label(label_of({draw_name.kind, draw_name.evaluation, 0xFFFF, (draw_name.item + draw_name.place) / kDraws})),
        part((draw_name.item + draw_name.place) % kDraws) {}

  std::uint64_t label;
  int part;
};

/// The ticket for any draw of a spin that has a key. With 16 bits r and a ticket u, r × total + u is as likely to be
/// any number below 2^16 × total. So the ticket has no bias, and yet u hardly ever matters.
[[gnu::always_inline]] constexpr std::uint64_t ticket_of_spin(std::uint64_t spin_key, const DrawName& draw_name,
                                                              std::uint64_t total) {
  if (draw_name.kind > DrawName::Kind::kCell) return keyed_ticket(spin_key, draw_name, total);
  const SharedWord shared(draw_name);
  const Uint128 product = Uint128{derive(spin_key, shared.label) >> 16 * shared.part & 0xFFFF} * total;
  const bool may_carry = (product & 0xFFFF) + total > 0x10000;
  return static_cast<std::uint64_t>((product + (may_carry ? keyed_ticket(spin_key, draw_name, total) : 0)) >> 16);
}

/// The key of a round's spin, which follows so many others, in a game whose spins are not numbered.
constexpr std::uint64_t key_of_spin(std::uint64_t block_key, std::uint64_t round, std::uint64_t spins_before) {
  return derive(block_key, round << 32 | spins_before);
}

}  // namespace reelmath
