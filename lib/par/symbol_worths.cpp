#include "par/symbol_worths.hpp"

#include <algorithm>

#include "exact/mean_result.hpp"
#include "machine/policy.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"

namespace reelmath {
namespace {

constexpr double kStepsForAllWorths = Budget::kDefaultSteps / 4;
/// Each new game is set up stop by stop, which no budget counts.
constexpr double kStepsForEachStop = 100;

/// The stop before which one more of the symbol lies furthest from its kind, between two different symbols.
int loneliest_place(const Strip& strip, SymbolId symbol) {
  const int length = strip.symbols.count();
  std::vector<int> distance(length, length);
  for (int at = 0, last = -length; at < 2 * length; ++at) {
    distance[at % length] = std::min(distance[at % length], at - last);
    if (strip.at(Stop(at)) == symbol) last = at;
  }
  for (int at = 2 * length - 1, next = 3 * length; at >= 0; --at) {
    if (strip.at(Stop(at)) == symbol) next = at;
    distance[at % length] = std::min(distance[at % length], next - at + 1);
  }
  for (int at = 0; at < length; ++at) distance[at] *= strip.at(Stop(at)) == strip.at(Stop(at - 1)) ? 0 : 1;
  return static_cast<int>(std::ranges::max_element(distance) - distance.begin());
}

Strip with_one_more(const ReelSource& source, SymbolId symbol) {
  const bool is_odds = source.kind == ReelSource::Kind::kOdds;
  Strip strip = source.strip;
  std::vector<mpz_class> weights(strip.weights.size());
  for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = strip.weights.exact(i) * (is_odds ? 100 : 1);
  const auto place =
      is_odds ? std::ranges::find(strip.symbols, symbol) - strip.symbols.begin() : loneliest_place(strip, symbol);
  if (!is_odds || place == strip.symbols.count()) {
    strip.symbols.insert(strip.symbols.begin() + place, symbol);
    weights.insert(weights.begin() + place, 0);
  }
  weights[place] += is_odds ? strip.weights.exact_total() : mpz_class(1);
  strip.weights = Weights::of_any_size(std::move(weights));
  return strip;
}

struct WorthProbe {
  std::size_t set;
  Reel reel;
  SymbolId symbol;
};

/// With a row for each symbol, and no figure yet.
std::vector<SymbolWorths> sets_in_play(const Game& game) {
  std::vector<SymbolWorths> sets;
  for (const ModeId mode : game.modes().ids()) {
    for (const ReelSet& set : game.mode(mode).reel_sets.values) {
      if (!game.can_reach(mode) || set.reels.empty() || std::ranges::count(sets, set.reels, &SymbolWorths::reels) > 0)
        continue;
      sets.push_back({set.reels});
      for (const ReelSource& source : set.reels) {
        for (const SymbolId symbol : source.strip.symbols) sets.back().changes[symbol].resize(set.reels.size());
      }
    }
  }
  return sets;
}

/// The player keeps the strategy, which to first order is still the best.
Game probed_game(const Game& game, const SymbolWorths& probed, const WorthProbe& probe) {
  Machine machine = game.machine();
  const Strip strip = with_one_more(probed.reels[probe.reel], probe.symbol);
  for (Mode& mode : machine.modes) {
    for (ReelSet& set : mode.reel_sets.values) {
      if (set.reels == probed.reels) set.reels[probe.reel].strip = strip;
    }
  }
  Settings settings = game.settings();
  if (settings.lines == 0) settings.lines.reset();
  const Game changed(std::move(machine), settings);
  return game.policy() != nullptr ? changed.following(*game.policy()) : changed;
}

}  // namespace

std::optional<std::vector<SymbolWorths>> symbol_worths(const Game& game, const Calculator& calculator) try {
  std::vector<SymbolWorths> sets = sets_in_play(game);
  std::vector<WorthProbe> probes;
  double stops = 0;
  for (std::size_t set = 0; set < sets.size(); ++set) {
    for (const Reel reel : sets[set].reels.ids()) {
      stops += sets[set].reels[reel].strip.symbols.count();
      if (sets[set].reels[reel].kind == ReelSource::Kind::kSameAs) continue;
      for (const auto& entry : sets[set].changes) probes.push_back({set, reel, entry.first});
    }
  }
  if (probes.empty()) return sets;
  const RunControl quiet{.stop = calculator.control().stop};
  const double steps =
      calculator.is_unlimited() ? Budget::kUnlimited : kStepsForAllWorths / static_cast<double>(probes.size());
  Budget first(steps, quiet);
  first.spend(kStepsForEachStop * stops, "setting up the strips");
  const double rtp = mean_result(game, first).rtp.value;
  run_tasks(probes.size(), calculator.control().threads, [&](int worker, std::uint64_t index) {
    const WorthProbe& probe = probes[index];
    if (worker == 0)
      calculator.control().report({"weighing symbols", static_cast<double>(index), static_cast<double>(probes.size())});
    try {
      Budget budget(4 * steps, quiet);
      sets[probe.set].changes.at(probe.symbol)[probe.reel] =
          mean_result(probed_game(game, sets[probe.set], probe), budget).rtp.value - rtp;
    } catch (const InputError&) {
      // Such as rounds that no longer end, which only leaves this cell empty.
    } catch (const OverBudget&) {
      // Likewise.
    }
    return true;
  });
  return sets;
} catch (const OverBudget&) {
  return std::nullopt;
}

}  // namespace reelmath
