#include "kernel/board/reel_stage.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace reelmath {
namespace {

/// The portable build may have no instruction for this.
constexpr auto kBitCounts = [] {
  std::array<std::uint8_t, 256> counts{};
  for (unsigned byte = 0; byte < counts.size(); ++byte) counts[byte] = std::popcount(byte);
  return counts;
}();

/// The same in a form that the compiler can turn into vector code.
std::uint8_t bit_count(std::uint8_t bits) {
  const std::uint8_t in_pairs = bits - (bits >> 1 & 0x55);
  const std::uint8_t in_fours = (in_pairs & 0x33) + (in_pairs >> 2 & 0x33);
  return (in_fours + (in_fours >> 4)) & 0x0F;
}

void fill_places(Batch& batch, const Weights& weights, const DrawName& draw_name, IndexPlane& places) {
  batch.chance->fill(batch.ops, weights, draw_name, batch.first_spin, batch.lanes, places);
}

template <typename T>
void keep_lanes(PerLane<T>& values, std::span<const std::uint16_t> kept) {
  for (std::size_t to = 0; to < kept.size(); ++to) values[to] = values[kept[to]];
}

}  // namespace

void ReelStage::land(Batch& batch) const {
  for (std::size_t i = 0; i < written_.size(); ++i) {
    const DrawName draw_name{.kind = DrawName::Kind::kReplacement, .item = static_cast<int>(i)};
    fill_places(batch, mode_.replacements[i].with.weights, draw_name, batch.places);
    batch.ops.look_up_window(written_[i], batch.places, batch.lanes, &batch.replacements[i]);
  }
  if (!mode_.reel_sets.is_certain()) {
    fill_places(batch, mode_.reel_sets.weights, {DrawName::Kind::kReelSet}, batch.reel_sets);
    for (int lane = 0; lane < batch.lanes; ++lane) batch.reel_sets[lane] = set_by_place_[batch.reel_sets[lane]];
  }
  for (const Reel reel : mode_.reels()) land_reel(batch, reel);
  for (const Reel reel : mode_.reels()) replace(batch, reel, shape_.column(batch.board.data(), reel));
}

void ReelStage::draw_places(Batch& batch, Reel reel, const DrawName& draw_name) const {
  fill_places(batch, source(reel).strip.weights, draw_name, batch.places);
  const std::vector<int>& starts = reels_[reel].places.starts;
  for (std::size_t set = 1; set < starts.size(); ++set) {
    IndexPlane own;
    fill_places(batch, source(reel, set).strip.weights, draw_name, own);
    const auto start = static_cast<std::uint16_t>(starts[set]);
    for (int lane = 0; lane < batch.lanes; ++lane) {
      const std::uint16_t place = start + own[lane];
      const std::uint16_t before = batch.places[lane];
      batch.places[lane] = batch.reel_sets[lane] == static_cast<std::uint16_t>(set) ? place : before;
    }
  }
}

void ReelStage::land_reel(Batch& batch, Reel reel) const {
  const std::span<Plane> column = shape_.column(batch.board.data(), reel);
  const WindowTable& window = reels_[reel].places.window;
  switch (source(reel).kind) {
    case ReelSource::Kind::kSameAs:
      std::ranges::copy(shape_.column(batch.board.data(), source(reel).same_as), column.begin());
      return;
    case ReelSource::Kind::kStrip:
      draw_places(batch, reel, {.kind = DrawName::Kind::kStop, .item = reel.value()});
      batch.ops.look_up_window(window, batch.places, batch.lanes, column.data());
      break;
    case ReelSource::Kind::kOdds:
      for (const Row row : Indices<Row>(mode_.max_height(reel))) {
        draw_places(batch, reel, {.kind = DrawName::Kind::kCell, .place = Position{reel, row}.key()});
        batch.ops.look_up_window(window, batch.places, batch.lanes, &column[row.value()]);
      }
      break;
  }
  if (mode_.tumble && !draws_afresh(reel)) start_supply(batch, reel);
  cut_to_height(batch, reel);
}

void ReelStage::start_supply(Batch& batch, Reel reel) const {
  if (!mode_.tumble->refill.empty()) {
    const DrawName draw_name{.kind = DrawName::Kind::kRefillStop, .item = reel.value()};
    fill_places(batch, mode_.tumble->refill[reel].weights, draw_name, batch.places);
  }
  // Most spins never tumble, so the place becomes a cursor only in those that do.
  batch.cursors[reel.value()] = batch.places;
}

void ReelStage::cut_to_height(Batch& batch, Reel reel) const {
  const std::span<Plane> column = shape_.column(batch.board.data(), reel);
  const Draw<int>& heights = mode_.rows[reel];
  if (heights.is_certain()) {
    for (Plane& below : column.subspan(heights.values.front())) below.fill(shape_.gap);
    return;
  }
  Plane& gap = batch.scratch.front();
  Plane* const is_gap = &batch.scratch[1];
  gap.fill(shape_.gap);
  fill_places(batch, heights.weights, {.kind = DrawName::Kind::kHeight, .item = reel.value()}, batch.places);
  batch.ops.look_up_window(reels_[reel].gaps, batch.places, batch.lanes, is_gap);
  for (int row = 0; row < shape_.rows; ++row)
    batch.ops.copy_where(is_gap[row], is_gap[row], gap, batch.lanes, column[row]);
}

void ReelStage::replace(Batch& batch, Reel reel, std::span<Plane> cells) const {
  Plane& is_source = batch.scratch.front();
  for (std::size_t i = 0; i < replaced_.size(); ++i) {
    if (!mode_.replacements[i].on_reels.contains(reel)) continue;
    for (Plane& cell : cells) {
      batch.ops.map(replaced_[i], {&cell, 1}, batch.lanes, &is_source);
      batch.ops.copy_where(is_source, is_source, batch.replacements[i], batch.lanes, cell);
    }
  }
}

void ReelStage::tumble(Batch& batch) const {
  Plane& won = batch.scratch.front();
  for (int lane = 0; lane < batch.lanes; ++lane) won[lane] = !batch.removed[lane].empty();
  IndexPlane kept;
  const auto winners = std::span(kept).first(batch.ops.select(won, won, won, batch.lanes, kept));
  batch.ops.compact(won, winners, batch.lanes, std::span(batch.board).first(shape_.cells()));
  batch.ops.compact(won, winners, batch.lanes, std::span(batch.replacements).first(written_.size()));
  keep_lanes(batch.origin, winners);
  keep_lanes(batch.removed, winners);
  batch.lanes = static_cast<int>(winners.size());
  ++batch.evaluation;
  if (batch.lanes == 0) return;
  for (const Reel reel : mode_.reels()) refill(batch, reel, winners);
}

void ReelStage::refill(Batch& batch, Reel reel, std::span<const std::uint16_t> winners) const {
  Plane& gone = batch.scratch[1];
  Plane* const incoming = &batch.scratch[2];
  const int lanes = batch.lanes;
  if (draws_afresh(reel)) {
    for (int lane = 0; lane < lanes; ++lane) gone[lane] = batch.removed[lane].rows_of(reel);
    draw_incoming(batch, reel, gone, incoming);
  } else {
    const Supply& supply = reels_[reel].supply;
    const std::uint16_t* const first_cursor = batch.evaluation == 1 ? supply.first_cursor.data() : nullptr;
    const std::uint16_t* const moved = supply.moved.data();
    const int stride = shape_.rows + 1;
    IndexPlane& cursors = batch.cursors[reel.value()];
    for (int lane = 0; lane < lanes; ++lane) {
      const std::uint8_t rows = batch.removed[lane].rows_of(reel);
      const std::uint16_t before = cursors[winners[lane]];
      const std::uint16_t cursor = first_cursor != nullptr ? first_cursor[before] : before;
      gone[lane] = rows;
      batch.places[lane] = cursor;
      cursors[lane] = moved[cursor * stride + kBitCounts[rows]];
    }
    batch.ops.look_up_window(supply.incoming, batch.places, lanes, incoming);
  }
  replace(batch, reel, {incoming, static_cast<std::size_t>(shape_.rows)});
  batch.ops.fall(gone, incoming, lanes, shape_.column(batch.board.data(), reel));
}

void ReelStage::draw_incoming(Batch& batch, Reel reel, const Plane& gone, Plane* incoming) const {
  Plane counts;
  Plane in_set;
  for (int lane = 0, lanes = batch.lanes; lane < lanes; ++lane) counts[lane] = bit_count(gone[lane]);
  for (int row = 0; row < shape_.rows; ++row) std::fill_n(incoming[row].begin(), batch.lanes, 0);
  if (mode_.reel_sets.is_certain()) return draw_from_set(batch, reel, 0, counts, incoming);
  for (std::size_t set = 0; set < mode_.reel_sets.values.size(); ++set) {
    for (int lane = 0; lane < batch.lanes; ++lane)
      in_set[lane] = batch.reel_sets[batch.origin[lane]] == set ? counts[lane] : 0;
    draw_from_set(batch, reel, set, in_set, incoming);
  }
}

void ReelStage::draw_from_set(Batch& batch, Reel reel, std::size_t set, Plane& counts, Plane* incoming) const {
  const Places& places = reels_[reel].places;
  IndexPlane& distances = batch.selected;
  Plane symbols;
  for (int row = 0; row < shape_.rows; ++row) {
    const int listed = batch.ops.select_values(counts, batch.origin, batch.lanes, distances);
    if (listed == 0) return;
    const DrawName draw_name{DrawName::Kind::kCell, batch.evaluation, 0, Position{reel, Row(row)}.key()};
    batch.chance->fill_listed(batch.ops, source(reel, set).strip.weights, draw_name, batch.first_spin,
                              std::span(distances).first(listed), batch.places);
    if (const auto start = static_cast<std::uint16_t>(places.starts[set]); start > 0) {
      for (std::uint16_t& place : std::span(batch.places).first(listed)) place += start;
    }
    batch.ops.look_up_window(places.window, batch.places, listed, &symbols);
    batch.ops.deal(symbols, counts, batch.lanes, {incoming, static_cast<std::size_t>(shape_.rows - row)});
  }
}

}  // namespace reelmath
