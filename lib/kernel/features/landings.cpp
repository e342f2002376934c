#include "kernel/features/landings.hpp"

#include <bit>
#include <cstring>

namespace reelmath {

static_assert(std::endian::native == std::endian::little, "a reel's word has its top row in the first byte");

const IndexPlane& Landings::fill(const DrawTable& draw, const DrawName& draw_name) {
  chance_->fill(ops_, *draw.weights, draw_name, first_, kSpins, places_);
  return places_;
}

void Landings::draw_options(const DrawTable& draw, const DrawName& draw_name, Places& options) {
  if (draw.weights->size() == 1) return;
  fill(draw, draw_name);
  for (int lane = 0; lane < kSpins; ++lane) options[lane] = draw.by_place[places_[lane]];
}

void Landings::draw(const LaneChance& chance, SpinNumber first) {
  using enum DrawName::Kind;
  chance_ = &chance;
  first_ = first;
  for (const std::unique_ptr<OfSet>& set : sets_) {
    if (set) set->has_landed = false;
  }
  draw_options(tables_.set_draw, {kReelSet}, reel_sets);
  draw_options(tables_.multiplier_draw, {kMultiplier}, multipliers);
  replacements.resize(tables_.replacement_draws.size());
  for (int i = 0; i < std::ssize(replacements); ++i)
    draw_options(tables_.replacement_draws[i], {.kind = kReplacement, .item = i}, replacements[i]);
  if (mode_.top_reel && mode_.top_reel->reel.kind == ReelSource::Kind::kStrip)
    draw_options(tables_.top.stops, {.kind = kStop, .item = DrawName::kTopReel}, top_stops);
}

const Plane& Landings::draw_cell(const StripTable& odds, Position at) {
  ops_.look_up_window(odds.symbols, fill(odds.stops, {.kind = DrawName::Kind::kCell, .place = at.key()}), kSpins,
                      &symbols_);
  return symbols_;
}

// In each of these, `origin` is the reel itself, or the one that it copies.

void Landings::land_strip(const StripTable& strip, Reel origin, Reel reel, OfSet& landed) {
  const IndexPlane& places = fill(strip.stops, {.kind = DrawName::Kind::kStop, .item = origin.value()});
  const std::uint16_t* const cursors = strip.cursors.data();
  const std::uint8_t* const ring = strip.ring.data();
  const std::uint16_t own = reel == origin ? UINT16_MAX : 0;  // a twin has no strip to move on
  const int shift = 8 * mode_.top_rows(origin);
#pragma GCC unroll 4
  for (int lane = 0; lane < kSpins; ++lane) {
    const std::uint16_t cursor = cursors[places[lane]];
    landed.cursors[lane][reel.value()] = cursor & own;
    std::uint64_t word = 0;
    std::memcpy(&word, ring + cursor, sizeof word);
    word <<= shift;
    std::memcpy(&landed.boards[lane][reel.value() * kPackedSide], &word, sizeof word);
  }
}

void Landings::land_odds(const StripTable& odds, Reel origin, Reel reel, OfSet& landed) {
  const int height = mode_.max_height(origin);
  std::array<Plane, kPackedSide> rows;
  for (int row = mode_.top_rows(origin); row < height; ++row) {
    const DrawName draw_name{.kind = DrawName::Kind::kCell, .place = Position{origin, Row(row)}.key()};
    ops_.look_up_window(odds.symbols, fill(odds.stops, draw_name), kSpins, &rows.at(row));
  }
  const int first = mode_.top_rows(origin);
  ops_.join_rows(std::span(rows).subspan(first, height - first), first, kSpins,
                 &landed.boards[0][reel.value() * kPackedSide]);
}

void Landings::draw_height(Reel origin, Reel reel, OfSet& landed) {
  const IndexPlane& places =
      fill(tables_.height_draws[origin.value()], {.kind = DrawName::Kind::kHeight, .item = origin.value()});
  const std::uint8_t* const rows = tables_.rows_by_place[origin.value()].data();
#pragma GCC unroll 4
  for (int lane = 0; lane < kSpins; ++lane) landed.windows[lane][reel.value()] = rows[places[lane]];
}

void Landings::start_refill(int reel, OfSet& landed) {
  const StripTable& strip = tables_.refills[reel];
  const IndexPlane& places = fill(strip.stops, {.kind = DrawName::Kind::kRefillStop, .item = reel});
  const std::uint16_t* const cursors = strip.cursors.data();
#pragma GCC unroll 4
  for (int lane = 0; lane < kSpins; ++lane) landed.cursors[lane][reel] = cursors[places[lane]];
}

void Landings::land_top_reel(OfSet& landed) {
  for (int i = 0; const int cell : tables_.top_cells) {
    const std::uint8_t* const ring = &tables_.top.ring[i++];
    if (mode_.top_reel->reel.kind == ReelSource::Kind::kOdds) {
      const Plane& symbols = draw_cell(tables_.top, {Reel(cell / kPackedSide), Row(0)});
      for (int lane = 0; lane < kSpins; ++lane) landed.boards[lane][cell] = symbols[lane];
    } else {
      for (int lane = 0; lane < kSpins; ++lane) landed.boards[lane][cell] = ring[top_stops[lane]];
    }
  }
}

const Landings::OfSet& Landings::land(std::size_t set) {
  if (!sets_[set]) sets_[set] = std::make_unique<OfSet>();
  OfSet& landed = *sets_[set];
  landed.has_landed = true;
  for (const Reel reel : mode_.reels()) {
    const Reel origin = tables_.origin_of(set, reel);
    const StripTable& strip = tables_.sets[set][origin.value()];
    strip.source->kind == ReelSource::Kind::kOdds ? land_odds(strip, origin, reel, landed)
                                                  : land_strip(strip, origin, reel, landed);
  }
  for (const Reel reel : Indices<Reel>(tables_.has_one_window ? 0 : mode_.reel_count()))
    draw_height(tables_.origin_of(set, reel), reel, landed);
  for (int reel = 0; reel < std::ssize(tables_.refills); ++reel) start_refill(reel, landed);
  land_top_reel(landed);
  return landed;
}

}  // namespace reelmath
