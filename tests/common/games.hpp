#pragma once

#include <string_view>

#include "machine/game.hpp"
#include "stats/result.hpp"

namespace reelmath::testing {

/// A game from a machine's keys, without the braces, `format` and `name`. Unless the keys list others, the symbols are
/// A and B (tagged "high"), C, S, W and X.
Game game_of(std::string_view keys, const Settings& settings = {});

/// Checks that two exact results agree in every figure, to rounding.
void check_same_figures(const Result& actual, const Result& expected);

/// Checks that each simulated figure is within five or six standard errors of the exact one.
void check_within_error(const Result& simulated, const Result& exact);

}  // namespace reelmath::testing
