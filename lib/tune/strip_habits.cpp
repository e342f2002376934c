#include "tune/strip_habits.hpp"

namespace reelmath::tune {

SymbolSet scatters_of(const Machine& machine) {
  SymbolSet scatters;
  for (const Mode& mode : machine.modes) {
    for (const Rule& rule : mode.rules) {
      const bool pays_few = !rule.pays.entries.empty() && rule.pays.entries.front().from <= mode.reel_count();
      if (rule.kind == RuleKind::kScatter && (pays_few || !rule.awards.entries.empty())) scatters.add(rule.selector);
    }
  }
  return scatters;
}

StripHabits::StripHabits(const Strip& strip, int height, const SymbolSet& scatters)
    : height_(height), scatters_(scatters) {
  runs_ = runs_of(strip);
}

std::map<SymbolId, StripHabits::Runs> StripHabits::runs_of(const Strip& strip) const {
  const int length = strip.symbols.count();
  int start = 0;  // of a run, so that none is cut in two where the strip wraps
  while (start < length && strip.at(Stop(start)) == strip.at(Stop(start - 1))) ++start;
  std::map<SymbolId, Runs> all;
  std::map<SymbolId, int> last_stop;
  for (int at = start; at < start + length; ++at) last_stop[strip.at(Stop(at))] = at - length;
  for (int at = start, size = 1; at < start + length; at += size) {
    const SymbolId symbol = strip.at(Stop(at));
    for (size = 1; size < length && strip.at(Stop(at + size)) == symbol;) ++size;
    Runs& runs = all.try_emplace(symbol, Runs{.shortest_stack = length, .closest = length}).first->second;
    ++(size == 1 ? runs.singles : runs.stacks);
    if (size > 1) runs.shortest_stack = std::min(runs.shortest_stack, size);
    if (size > 1 && size >= height_) ++runs.full_stacks;
    runs.closest = std::min(runs.closest, at - last_stop[symbol]);
    last_stop[symbol] = at + size - 1;
  }
  return all;
}

bool StripHabits::keeps(SymbolId symbol, const Runs& old, const Runs& now, int length) const {
  const int old_runs = old.singles + old.stacks;
  // Through a window of one row, a run is a stop of the physical reel, and its length is that stop's weight.
  if (height_ == 1 && old.stacks > 0) return now.singles + now.stacks == old_runs && now.stacks >= old.stacks;
  if (height_ == 1) return true;
  if (scatters_.contains(symbol)) {
    const int spacing = std::min(old.closest, std::max(height_, length / std::max(old_runs + 1, 4)));
    if (now.closest < spacing) return false;
  }
  if (old.stacks == 0) return now.stacks == 0;
  return now.stacks >= old.stacks && now.full_stacks >= old.full_stacks && now.shortest_stack >= old.shortest_stack &&
         (old.singles > 0 || now.singles == 0);
}

bool StripHabits::kept_by(const Strip& strip) const {
  const std::map<SymbolId, Runs> now = runs_of(strip);
  for (const auto& [symbol, old] : runs_) {
    const auto found = now.find(symbol);
    if (found == now.end() || !keeps(symbol, old, found->second, strip.symbols.count())) return false;
  }
  return true;
}

}  // namespace reelmath::tune
