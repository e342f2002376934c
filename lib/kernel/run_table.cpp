#include "kernel/run_table.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "kernel/line_automaton.hpp"
#include "kernel/rule_stage.hpp"

namespace reelmath {
namespace {

constexpr std::size_t kMostLineStarts = 5'000;
constexpr std::uint8_t kNoCodeYet = 0xFF;

SymbolSet wild_symbols(const Mode& mode) {
  SymbolSet wilds;
  for (const Wild& wild : mode.wilds) wilds.add(wild.symbol);
  return wilds;
}

/// The symbols that match each line rule. A wild's own rule is left out: its runs are those of wilds alone.
std::vector<SymbolSet> natural_runs(const StageContext& context) {
  std::vector<SymbolSet> runs;
  for (const RuleId rule : context.rules_of(RuleKind::kLine)) {
    const SymbolSet& selector = context.mode.rules[rule].selector;
    SymbolSet natural = selector;
    natural.remove(wild_symbols(context.mode));
    if (!natural.empty()) runs.push_back(matching_symbols(context.mode, selector));
  }
  return runs;
}

struct PatternMarks {
  static constexpr unsigned kNoWildBit = 0x40;

  /// Each rule has three of six bits, so that no rule's bits contain another's.
  static SymbolTable of_symbols(const StageContext& context) {
    const SymbolSet wilds = wild_symbols(context.mode);
    SymbolTable marks = context.shape.table([&](SymbolId symbol) { return wilds.contains(symbol) ? 0 : kNoWildBit; });
    unsigned bits = 0;
    for (const SymbolSet& run : natural_runs(context)) {
      do bits = (bits + 1) % kNoWildBit;
      while (std::popcount(bits) != 3);
      const SymbolTable matches = context.shape.table_of(run);
      for (int symbol = 0; symbol < matches.size; ++symbol) marks.bytes[symbol] |= matches.bytes[symbol] * bits;
    }
    return marks;
  }

  PatternMarks with(std::uint8_t mark) const { return {common & mark}; }
  std::optional<int> index() const { return common; }
  auto operator<=>(const PatternMarks&) const = default;

  int common = 0x7F;
};

struct NumberMarks {
  static constexpr int kWild = 15;

  /// The symbols of no rule share the last number.
  static SymbolTable of_symbols(const StageContext& context) {
    const SymbolSet wilds = wild_symbols(context.mode);
    const std::vector<SymbolSet> runs = natural_runs(context);
    const auto mark = [&](SymbolId symbol) {
      const auto run = std::ranges::find_if(runs, [&](const SymbolSet& symbols) { return symbols.contains(symbol); });
      return wilds.contains(symbol) ? kWild : ~std::min<int>(run - runs.begin(), kWild - 1);
    };
    return context.shape.table(mark, ~(kWild - 1));
  }

  NumberMarks with(std::uint8_t mark) const {
    return {std::min(lowest, static_cast<std::int8_t>(mark)), std::max(highest, mark)};
  }
  /// None once the run has ended.
  std::optional<int> index() const {
    if (lowest == kWild) return kWild;
    return static_cast<std::uint8_t>(lowest) == highest ? std::optional(0xFF - highest) : std::nullopt;
  }
  auto operator<=>(const NumberMarks&) const = default;

  std::int8_t lowest = kWild;
  std::uint8_t highest = 0x80;
};

/// For each reel and each state after it, the lowest code that the line can still end in.
Indexed<Reel, std::vector<std::uint32_t>> lowest_codes(const LineAutomaton& automaton,
                                                       const std::vector<std::uint32_t>& codes) {
  Indexed<Reel, std::vector<std::uint32_t>> lowest(automaton.steps.size(), codes);
  for (Reel reel(lowest.count() - 1); reel > Reel(0); reel = reel - 1) {
    std::vector<std::uint32_t>& before = lowest[reel - 1];
    before.assign(automaton.states_before(reel), kNoCodeYet);
    for (int state = 0; state < std::ssize(before); ++state) {
      for (int letter = 0; letter < automaton.letters; ++letter) {
        before[state] = std::min(before[state], lowest[reel][automaton.next(reel, state, letter)]);
      }
    }
  }
  return lowest;
}

template <typename Marks>
struct LineStart {
  int state = 0;
  Marks marks;
  std::uint8_t code = 0;  // the largest so far
  auto operator<=>(const LineStart&) const = default;
};

/// For each index, the code that all the starts with that index are sure of.
template <typename Marks>
SymbolTable sure_codes_of(const std::vector<LineStart<Marks>>& starts, const std::vector<std::uint32_t>& lowest) {
  SymbolTable sure;
  sure.bytes.fill(kNoCodeYet);
  for (const LineStart<Marks>& start : starts) {
    if (const std::optional<int> index = start.marks.index()) {
      sure.bytes[*index] = std::min<std::uint32_t>(sure.bytes[*index], lowest[start.state]);
    }
  }
  std::ranges::replace(sure.bytes, kNoCodeYet, 0);
  return sure;
}

/// Follows every line through the automaton and through the marks together.
template <typename Marks>
std::optional<RunTable> build_with(const StageContext& context, const LineAutomaton& automaton,
                                   const std::vector<std::uint32_t>& codes) {
  RunTable table{Marks::of_symbols(context)};
  const auto lowest = lowest_codes(automaton, codes);
  std::set<LineStart<Marks>> starts{{}};
  for (const Reel reel : context.mode.reels()) {
    std::vector<LineStart<Marks>> longer;
    for (const auto& [state, marks, code] : std::exchange(starts, {})) {
      for (int letter = 0; letter < automaton.letters; ++letter) {
        longer.push_back({automaton.next(reel, state, letter), marks.with(table.marks.bytes[letter]), code});
      }
    }
    const SymbolTable& sure = table.sure_codes.emplace_back(sure_codes_of(longer, lowest[reel]));
    for (const auto& [state, marks, code] : longer) {
      starts.insert({state, marks, marks.index() ? std::max(code, sure.bytes[*marks.index()]) : code});
    }
    if (starts.size() > kMostLineStarts) return std::nullopt;
  }
  const auto is_sure = [](const SymbolTable& sure) { return std::ranges::max(sure.bytes) > 0; };
  table.first_sure_reel =
      std::find_if(table.sure_codes.begin(), table.sure_codes.end() - 1, is_sure) - table.sure_codes.begin();
  const bool agrees = std::ranges::all_of(starts, [&](const auto& line) { return line.code == codes[line.state]; });
  return agrees ? std::optional(std::move(table)) : std::nullopt;
}

}  // namespace

std::optional<RunTable> build_run_table(RunMarks kind, const StageContext& context, const LineAutomaton& automaton,
                                        const std::vector<std::uint32_t>& codes) {
  if (kind == RunMarks::kNone || codes.size() > kNoCodeYet) return std::nullopt;
  return (kind == RunMarks::kPatterns ? build_with<PatternMarks> : build_with<NumberMarks>)(context, automaton, codes);
}

}  // namespace reelmath
