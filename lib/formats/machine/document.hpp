#pragma once

#include <cstddef>

#include "formats/json/diagnostics.hpp"
#include "machine/machine.hpp"

namespace reelmath {

/// The most values in a file's modes and variants together, with what each one inherits counted again.
constexpr std::size_t kResolvedValues = 50'000'000;

/// Reads a file's JSON, with any variant already merged in. The result is valid only if no error was added.
/// `room` is what is left of `kResolvedValues`.
Machine read_document(const Json& json, std::size_t& room, Diagnostics& errors);

}  // namespace reelmath
