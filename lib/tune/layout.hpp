#pragma once

#include "formats/table/sheet.hpp"
#include "tune/dials.hpp"

namespace reelmath::tune {

struct LayoutRules {
  /// The least distance between two stops or stacks of a symbol. With the window's height, none shows two.
  std::map<SymbolId, int> spacing;
  std::map<SymbolId, int> stacks;  // their height; what is left over joins the first
};

/// The machine's base `reels`, laid out from a table with a row for each symbol and a column for each reel.
/// Scatters are spaced by the window's height unless a rule says otherwise. Throws InputError.
Json lay_out_reels(const Sheet& counts, const Machine& machine, const LayoutRules& rules, std::uint64_t seed);

}  // namespace reelmath::tune
