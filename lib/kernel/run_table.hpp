#pragma once

#include <optional>
#include <vector>

#include "kernel/planes.hpp"

namespace reelmath {

struct LineAutomaton;
struct StageContext;

/// How the marks of a line's first symbols tell what run they make. Each instruction set reads one kind.
enum class RunMarks {
  /// A mark is 7 bits, and a wild has those of all that it stands for. Their AND is the index. It needs a look-up
  /// among 128 bytes, and can tell whether a wild took part.
  kPatterns,
  /// A wild's mark is 15, and any other is the complement of its rule's number. So the signed minimum and the unsigned
  /// maximum both skip wilds, and are equal while the run lasts. The index is that number, or 15 for wilds alone.
  kNumbers,
  kNone,
};

/// Reads ordinary lines, which pay runs from the left, without leaving the vector lanes.
///
/// After each reel, the marks so far give a code that the line is sure of. The largest is the line's code.
struct RunTable {
  SymbolTable marks;
  std::vector<SymbolTable> sure_codes;  // for each reel, by the index of the marks up to it
  int first_sure_reel = 0;              // the codes before it are all 0
};

/// `codes` gives a code for each of the automaton's outcomes, with better wins higher. None unless the table gives
/// the automaton's code for every line.
std::optional<RunTable> build_run_table(RunMarks kind, const StageContext& context, const LineAutomaton& automaton,
                                        const std::vector<std::uint32_t>& codes);

}  // namespace reelmath
