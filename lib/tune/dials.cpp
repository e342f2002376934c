#include "tune/dials.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath::tune {
namespace {

/// Odds and the weights of reel sets have no natural step, so they get one of this share of their total, or finer.
constexpr std::uint64_t kFewestUnits = 50'000;

Json weight_json(std::uint64_t units, std::uint64_t fineness) {
  const Fraction weight(static_cast<std::int64_t>(units), static_cast<std::int64_t>(fineness));
  return Json::number(weight.to_string());
}

bool has_undrawn_set(const Mode& mode) {
  for (std::size_t i = 0; i < mode.reel_sets.weights.size(); ++i) {
    if (mode.reel_sets.weights[i] == 0) return true;
  }
  return false;
}

/// Sets whose weight is 0 may be in the file but not in the machine, so a set is found by its name.
Json& set_named(Json& sets, const std::string& name) {
  for (std::size_t i = 0; i < sets.items().size(); ++i) {
    Json& set = sets.items()[i];
    if ((set.given("name") ? set.find("name")->text() : fmt::format("set {}", i)) == name) return set;
  }
  throw std::logic_error("a reel set is missing from its file");
}

}  // namespace

std::map<SymbolId, std::int64_t> counts_of(const Strip& strip) {
  std::map<SymbolId, std::int64_t> counts;
  for (const Stop stop : strip.symbols.ids())
    counts[strip.symbols[stop]] += static_cast<std::int64_t>(strip.weights[stop.value()]);
  return counts;
}

Dials::Dials(Machine machine, Json document, Freedom freedom)
    : machine_(std::move(machine)), document_(std::move(document)), freedom_(std::move(freedom)) {
  for (const ModeId mode : machine_.modes.ids()) owners_.push_back(owner_of(mode));
  for (const ModeId mode : machine_.modes.ids()) {
    const auto shares_reels = [&](ModeId locked) { return owners_[locked] == mode; };
    if (!freedom_.locks_all && owners_[mode] == mode && std::ranges::none_of(freedom_.locked_modes, shares_reels))
      add_dials_of(mode);
  }
  for (const Freedom::Bound& bound : freedom_.bounds) check_bound(bound);
}

bool Dials::can_turn() const {
  return std::ranges::any_of(moves(original_), [&](const Move& move) { return !obstacle(original_, move); });
}

const Json& Dials::text_of(ModeId mode) const {
  return mode == kBaseMode ? document_ : *document_.find("modes")->find(machine_.modes[mode].name);
}

ModeId Dials::owner_of(ModeId mode) const {
  const Json& text = text_of(mode);
  if (mode == kBaseMode || text.given("reels") || text.given("reel_sets")) return mode;
  if (!text.given("extends")) return kBaseMode;
  return owner_of(
      ModeId(std::ranges::find(machine_.modes, text.find("extends")->text(), &Mode::name) - machine_.modes.begin()));
}

void Dials::add_dial(Dial dial, Strip strip) {
  if (!dial.is_strip()) {
    while (strip.weights.total() * dial.fineness < kFewestUnits) dial.fineness *= 10;
    std::vector<std::uint64_t> units(strip.weights.size());
    for (std::size_t i = 0; i < units.size(); ++i) units[i] = strip.weights[i] * dial.fineness;
    strip.weights = Weights(std::move(units));
  }
  dials_.push_back(std::move(dial));
  original_.push_back(std::move(strip));
}

void Dials::add_dials_of(ModeId owner) {
  const Mode& mode = machine_.modes[owner];
  const SymbolSet scatters = scatters_of(machine_);
  const bool pays_anywhere = !effects_of(mode).has_any({Effect::kLines, Effect::kWays});
  Strip set_weights{.weights = mode.reel_sets.weights};
  for (const ReelSet& set : mode.reel_sets.values) {
    const std::size_t index = set_weights.symbols.size();
    set_weights.symbols.emplace_back(index);
    const std::size_t first = dials_.size();
    for (const Reel reel : mode.reels()) {
      const ReelSource& source = set.reels[reel];
      if (source.kind == ReelSource::Kind::kSameAs || std::ranges::count(freedom_.locked_reels, reel) > 0) continue;
      if (source.kind == ReelSource::Kind::kStrip) {
        const bool plain = source.strip.weights == Weights::equal(source.strip.symbols.size());
        add_dial({plain ? Dial::Kind::kStops : Dial::Kind::kWeightedStops,
                  owner,
                  index,
                  {reel},
                  StripHabits(source.strip, mode.max_height(reel), scatters)},
                 source.strip);
        continue;
      }
      const auto twin =
          std::find_if(dials_.begin() + static_cast<std::ptrdiff_t>(first), dials_.end(),
                       [&](const Dial& dial) { return pays_anywhere && set.reels[dial.reels.front()] == source; });
      twin != dials_.end() ? twin->reels.push_back(reel)
                           : add_dial({Dial::Kind::kOdds, owner, index, {reel}}, source.strip);
    }
  }
  // A set of weight 0 is for logic to pick, and must not come to be drawn.
  bool all_are_drawn = true;
  for (const ModeId id : machine_.modes.ids())
    all_are_drawn = all_are_drawn && (owners_[id] != owner || !has_undrawn_set(machine_.modes[id]));
  if (!mode.reel_sets.is_certain() && all_are_drawn) add_dial({Dial::Kind::kSetWeights, owner}, set_weights);
}

std::string Dials::place(ModeId mode, Reel reel) const {
  return fmt::format("reel {} of {}", reel.value() + 1, machine_.modes[mode].name);
}

void Dials::check_bound(const Freedom::Bound& bound) const {
  const std::string name = in_quotes(machine_.symbols[bound.symbol].name);
  bool on_a_strip = false;
  for (const ModeId mode : machine_.modes.ids()) {
    for (const ReelSet& set : machine_.modes[mode].reel_sets.values) {
      for (const Reel reel : set.reels.ids()) {
        const std::int64_t count = counts_of(set.reels[reel].strip)[bound.symbol];
        if (set.reels[reel].kind != ReelSource::Kind::kStrip || count == 0) continue;
        on_a_strip = true;
        const auto tunes_it = [&](const Dial& dial) {
          return dial.owner == owners_[mode] && dial.reels == std::vector{reel};
        };
        const bool locked = freedom_.locked_symbols.contains(bound.symbol) || std::ranges::none_of(dials_, tunes_it);
        if (!locked || (count >= bound.least && count <= bound.most)) continue;
        throw InputError(
            fmt::format("{} has {} of {}, which a lock keeps and its bound forbids", place(mode, reel), count, name));
      }
    }
  }
  if (!on_a_strip) throw InputError(fmt::format("{} is on no strip, so it has no count to bound", name));
}

Machine Dials::with_changed_dials(const Design& design, const Design& strips, Machine machine) const {
  for (std::size_t index = 0; index < dials_.size(); ++index) {
    if (design[index] == original_[index]) continue;
    const Dial& dial = dials_[index];
    for (const ModeId mode : machine.modes.ids()) {
      if (owners_[mode] != dial.owner) continue;
      Draw<ReelSet>& sets = machine.modes[mode].reel_sets;
      if (dial.kind == Dial::Kind::kSetWeights) sets.weights = strips[index].weights;
      // Only a mode with hooks keeps its sets of weight 0, so modes that share sets may number them differently.
      const auto set =
          std::ranges::find(sets.values, machine_.modes[dial.owner].reel_sets.values[dial.set].name, &ReelSet::name);
      if (set == sets.values.end()) continue;
      for (const Reel reel : dial.reels) set->reels[reel].strip = strips[index];
    }
  }
  return machine;
}

Json Dials::reel_json(const Dial& dial, const Strip& strip) const {
  Json odds = Json::object();
  Json stops = Json::array();
  for (const Stop stop : strip.symbols.ids()) {
    const Json name = Json::string(machine_.symbols[strip.symbols[stop]].name);
    const std::uint64_t units = strip.weights[stop.value()];
    const Json weight = weight_json(units, dial.fineness);
    if (dial.is_strip()) stops.items().push_back(units == 1 ? name : Json::array({name, weight}));
    if (!dial.is_strip()) odds.set(name.text(), weight);
  }
  if (dial.is_strip()) return stops;
  Json reel = Json::object();
  reel.set("odds", std::move(odds));
  return reel;
}

void Dials::write(const Design& design, Json& document) const {
  for (std::size_t index = 0; index < dials_.size(); ++index) {
    if (design[index] == original_[index]) continue;
    const Dial& dial = dials_[index];
    const Mode& mode = machine_.modes[dial.owner];
    const bool has_sets = text_of(dial.owner).given("reel_sets");
    const char* const key = has_sets ? "reel_sets" : "reels";
    Json& text = dial.owner == kBaseMode ? document : *document.find("modes")->find(mode.name);
    Json& list = *text.find(key);
    const auto set_json = [&](std::size_t set) -> Json& { return set_named(list, mode.reel_sets.values[set].name); };
    for (const Reel reel : dial.reels) {
      (has_sets ? *set_json(dial.set).find("reels") : list).items()[reel.value()] = reel_json(dial, design[index]);
    }
    for (std::size_t set = 0; dial.kind == Dial::Kind::kSetWeights && set < design[index].weights.size(); ++set) {
      set_json(set).set("weight", weight_json(design[index].weights[set], dial.fineness));
    }
  }
}

}  // namespace reelmath::tune
