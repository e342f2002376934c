#pragma once

#include <optional>
#include <vector>

#include "kernel/line_automaton.hpp"
#include "kernel/rule_stage.hpp"

namespace reelmath {

/// Reads ordinary lines, which pay runs from the left, without leaving the vector lanes.
///
/// Each symbol has a pattern of 7 bits, and a wild has those of all that it stands for. So the AND of a line's first
/// patterns tells what run they make, and that gives a code which the line is sure of. The largest is the line's code.
struct RunTable {
  SymbolTable patterns;
  std::vector<SymbolTable> sure_codes;  // for each reel, by the AND up to it
};

/// `codes` gives a code for each of the automaton's outcomes, with better wins higher. None unless the table gives
/// the automaton's code for every line.
std::optional<RunTable> build_run_table(const StageContext& context, const LineAutomaton& automaton,
                                        const std::vector<std::uint32_t>& codes);

}  // namespace reelmath
