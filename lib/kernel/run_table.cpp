#include "kernel/run_table.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

namespace reelmath {
namespace {

constexpr unsigned kNoWildBit = 0x40;
constexpr unsigned kWholePattern = 0x7F;
constexpr std::size_t kMostLineStarts = 5'000;

/// Each rule has three of six bits, so that no rule's bits contain another's. A wild's own rule needs none.
SymbolTable symbol_patterns(const StageContext& context) {
  SymbolSet wilds;
  for (const Wild& wild : context.mode.wilds) wilds.add(wild.symbol);
  SymbolTable patterns = context.shape.table([&](SymbolId symbol) { return wilds.contains(symbol) ? 0 : kNoWildBit; });
  unsigned bits = 0;
  for (const RuleId rule : context.rules_of(RuleKind::kLine)) {
    const SymbolSet& selector = context.mode.rules[rule].selector;
    SymbolSet natural = selector;
    natural.remove(wilds);
    if (natural.empty()) continue;
    do bits = (bits + 1) % kNoWildBit;
    while (std::popcount(bits) != 3);
    const SymbolTable matches = context.shape.table_of(matching_symbols(context.mode, selector));
    for (int symbol = 0; symbol < matches.size; ++symbol) patterns.bytes[symbol] |= matches.bytes[symbol] * bits;
  }
  return patterns;
}

/// For each reel and each state after it, the lowest code that the line can still end in.
Indexed<Reel, std::vector<std::uint32_t>> lowest_codes(const LineAutomaton& automaton,
                                                       const std::vector<std::uint32_t>& codes) {
  Indexed<Reel, std::vector<std::uint32_t>> lowest(automaton.steps.size(), codes);
  for (Reel reel(lowest.count() - 1); reel > Reel(0); reel = reel - 1) {
    std::vector<std::uint32_t>& before = lowest[reel - 1];
    before.assign(automaton.states_before(reel), 0xFF);
    for (int state = 0; state < std::ssize(before); ++state) {
      for (int letter = 0; letter < automaton.letters; ++letter) {
        before[state] = std::min(before[state], lowest[reel][automaton.next(reel, state, letter)]);
      }
    }
  }
  return lowest;
}

struct LineStart {
  int state = 0;
  unsigned pattern = kWholePattern;
  std::uint8_t code = 0;  // the largest so far
  auto operator<=>(const LineStart&) const = default;
};

}  // namespace

std::optional<RunTable> build_run_table(const StageContext& context, const LineAutomaton& automaton,
                                        const std::vector<std::uint32_t>& codes) {
  if (codes.size() > 0xFF) return std::nullopt;
  RunTable table{symbol_patterns(context)};
  const auto lowest = lowest_codes(automaton, codes);
  std::set<LineStart> starts{{}};
  for (const Reel reel : context.mode.reels()) {
    SymbolTable& sure = table.sure_codes.emplace_back();
    sure.bytes.fill(0xFF);
    std::vector<LineStart> longer;
    for (const LineStart& start : std::exchange(starts, {})) {
      for (int letter = 0; letter < automaton.letters; ++letter) {
        const LineStart next{automaton.next(reel, start.state, letter), start.pattern & table.patterns.bytes[letter],
                             start.code};
        sure.bytes[next.pattern] = std::min<std::uint32_t>(sure.bytes[next.pattern], lowest[reel][next.state]);
        longer.push_back(next);
      }
    }
    for (const auto& [state, pattern, code] : longer)
      starts.insert({state, pattern, std::max(code, sure.bytes[pattern])});
    if (starts.size() > kMostLineStarts) return std::nullopt;
  }
  const bool agrees =
      std::ranges::all_of(starts, [&](const LineStart& line) { return line.code == codes[line.state]; });
  return agrees ? std::optional(std::move(table)) : std::nullopt;
}

}  // namespace reelmath
