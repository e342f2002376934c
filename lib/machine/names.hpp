#pragma once

#include <string_view>

#include "machine/machine.hpp"

/// The parts of a machine that a user asks for by name. An unknown name throws an InputError that offers the known.
namespace reelmath {

ModeId mode_named(const Machine& machine, std::string_view name);
SymbolId symbol_named(const Machine& machine, std::string_view name);
const Bet& bet_named(const Machine& machine, std::string_view name);

}  // namespace reelmath
