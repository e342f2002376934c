#pragma once

#include "flags.hpp"
#include "tune/goals.hpp"
#include "tune/layout.hpp"
#include "tune/tune.hpp"

/// What the flags of `tune` ask for.
namespace reelmath::cli {

/// A set of goals for each value of --rtp.
std::vector<std::vector<tune::Goal>> chosen_targets(const Flags& flags, const Machine& machine);
tune::TuneOptions chosen_tuning(const Flags& flags);
tune::Freedom chosen_freedom(const Flags& flags, const Machine& machine);
tune::LayoutRules chosen_layout(const Flags& flags, const Machine& machine);

}  // namespace reelmath::cli
