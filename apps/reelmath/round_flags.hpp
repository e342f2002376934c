#pragma once

#include "flags.hpp"
#include "report/round.hpp"
#include "simulate/replay.hpp"

/// The flags that pick one round of a simulation, and stage it.
namespace reelmath::cli {

/// --seed, --round, --stops, --reel-set and --force.
std::vector<Flag> round_flags();
Staging chosen_staging(const Flags& flags);
/// With a fresh seed where none was given.
report::RoundOrigin chosen_origin(const Flags& flags);

}  // namespace reelmath::cli
