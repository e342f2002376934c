#pragma once

#include "formats/json/json.hpp"
#include "simulate/simulate.hpp"

/// Tallies as JSON. Sums are rows of decimal digits in strings, which no JSON tool rounds and which are quick to read.
namespace reelmath::batch {

Json stretch_json(const Stretch& stretch);

// These throw a Fault for a value of the wrong shape.
Stretch read_stretch(const Json& json);
const Json& member_of(const Json& json, std::string_view key);
std::uint64_t whole_of(const Json& json);

}  // namespace reelmath::batch
