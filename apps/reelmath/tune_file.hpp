#pragma once

#include "flags.hpp"
#include "formats/json/json.hpp"
#include "job.hpp"
#include "report/tuning_view.hpp"

/// The changes that `tune` makes to a machine file.
namespace reelmath::cli {

/// Replaces the base game's reels with strips laid out from --counts.
void lay_out(Json& document, const Machine& machine, const Flags& flags, std::uint64_t seed);

/// Tunes the chosen game to each target, and writes each result into the file: one in its place, several as variants.
std::vector<report::TunedVersion> tune_file(Json& file, const Machine& machine, const Flags& flags, const Job& job);

}  // namespace reelmath::cli
