#include "simulate/streams.hpp"

#include "kernel/lanes/later_draws.hpp"

namespace reelmath {
namespace {

/// The generator whose next word holds the spin's 16 bits. It serves one draw for a page of spins.
[[gnu::always_inline]] inline Generator page_generator(std::uint64_t draw_key, SpinNumber spin_number) {
  Generator generator(derive(draw_key, 2 * (spin_number / kPageSpins)));
  generator.leap(static_cast<int>(spin_number % kPageSpins / kTicketsInWord));
  return generator;
}

bool is_drawn_on_landing(const DrawName& draw_name) {
  return draw_name.evaluation == 0 && draw_name.kind <= DrawName::Kind::kCell;
}

bool is_drawn_in_lanes(const Weights& weights, const DrawName& draw_name) {
  return weights.total() <= kMostTickets && is_drawn_on_landing(draw_name);
}

}  // namespace

bool has_keyed_spins(const Game& game) {
  const auto has_logic = [](const Mode& mode) { return effects_of(mode).has_any(kOfLogic); };
  return !game.has_sessions() && std::ranges::any_of(game.modes(), has_logic);
}

bool numbers_first_spins(const Game& game) {
  return game.start().spins == 1 && game.effects(game.start().mode).within(kOfOneSpin | Effect::kCountedPayouts);
}

std::uint64_t key_of_block(std::uint64_t seed, std::uint64_t block) { return derive(derive(seed, 3), block); }

ModeStream::ModeStream(std::uint64_t seed, std::uint64_t block, ModeId mode, Effects effects)
    : key_(derive(derive(derive(seed, 0), block), mode.value())), has_logic_(effects.has_any(kOfLogic)) {}

LaterDraws ModeStream::later_draws() const {
  return {has_logic_ ? key_of({DrawName::Kind::kLogic}) : key_, has_logic_};
}

std::uint64_t ModeStream::key_of(const DrawName& draw_name) const { return derive(key_, label_of(draw_name)); }

std::size_t ModeStream::pick(const Weights& weights, const DrawName& draw_name, SpinNumber spin_number) const {
  const std::uint64_t total = weights.total();
  if (!is_drawn_on_landing(draw_name)) return weights.owner_of(pick_below(total, draw_name, spin_number));
  const std::uint64_t key = key_of(draw_name);
  if (is_drawn_in_lanes(weights, draw_name)) {
    const std::uint64_t product =
        (page_generator(key, spin_number)() >> spin_number % kTicketsInWord * 16 & 0xFFFF) * total;
    const std::uint64_t low = product & 0xFFFF;
    if (low >= total || low >= 0x10000 % total) return weights.owner_of(product >> 16);
  }
  return weights.owner_of(lone_ticket(key, spin_number, total));
}

std::uint64_t ModeStream::pick_below(std::uint64_t count, const DrawName& draw_name, SpinNumber spin_number) const {
  const LaterDraws later = later_draws();
  return later.ticket(later.spin_key(spin_number), draw_name, count);
}

void ModeStream::fill(const LaneOps& ops, const Weights& weights, const DrawName& draw_name, SpinNumber first,
                      int lanes, IndexPlane& places) const {
  const std::uint64_t key = key_of(draw_name);
  const std::uint64_t total = weights.total();
  if (!is_drawn_in_lanes(weights, draw_name)) {
    for (int lane = 0; lane < lanes; ++lane) places[lane] = weights.owner_of(lone_ticket(key, first + lane, total));
    return;
  }
  const int skipped = static_cast<int>(first % kTicketsInWord);
  IndexPlane rejected;
  const int rejections = ops.draw_tickets(page_generator(key, first).raw(), total, skipped + lanes, places, rejected);
  for (const int lane : std::span(rejected).first(rejections))
    places[lane] = lone_ticket(key, first - skipped + lane, total);
  if (skipped > 0) std::shift_left(places.begin(), places.begin() + skipped + lanes, skipped);
}

void ModeStream::fill_listed(const LaneOps& ops, const Weights& weights, const DrawName& draw_name, SpinNumber first,
                             std::span<const std::uint16_t> distances, IndexPlane& places) const {
  const bool in_vectors =
      ops.draw_lone_tickets != nullptr && weights.total() <= kMostTickets && !is_drawn_in_lanes(weights, draw_name);
  if (in_vectors && ops.draw_lone_tickets(key_of(draw_name), first, distances, weights.total(), places)) return;
  LaneChance::fill_listed(ops, weights, draw_name, first, distances, places);
}

BlockChance::BlockChance(const Game& game, std::uint64_t seed, std::uint64_t block, StopCheck stop)
    : spins_(game.modes().size()), numbers_first_spins_(numbers_first_spins(game)), check_stop_(stop) {
  for (const ModeId mode : game.modes().ids()) streams_.emplace_back(seed, block, mode, game.effects(mode));
  if (has_keyed_spins(game)) block_key_ = key_of_block(seed, block);
}

void BlockChance::begin_round(std::uint64_t round, int spins_before) {
  round_ = round;
  spins_in_round_ = spins_before;
}

void BlockChance::begin_spin(ModeId mode) {
  check_stop_();
  mode_ = mode;
  const std::uint64_t before = spins_in_round_++;
  const bool is_keyed = block_key_ && (before > 0 || !numbers_first_spins_);
  spin_key_ = is_keyed ? std::optional(key_of_spin(*block_key_, round_, before)) : std::nullopt;
  spins_[mode] = 1 + (block_key_ ? static_cast<SpinNumber>(round_) : spins_[mode]);
}

std::uint64_t BlockChance::pick_below(std::uint64_t count, const DrawName& draw_name) {
  return spin_key_ ? ticket_of_spin(*spin_key_, draw_name, count)
                   : streams_[mode_].pick_below(count, draw_name, spins_[mode_] - 1);
}

std::size_t BlockChance::pick(const Weights& weights, const DrawName& draw_name) {
  return spin_key_ ? weights.owner_of(pick_below(weights.total(), draw_name))
                   : streams_[mode_].pick(weights, draw_name, spins_[mode_] - 1);
}

}  // namespace reelmath
