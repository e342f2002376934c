#pragma once

#include "tune/knobs/response.hpp"

namespace reelmath::tune {

/// Solves the knobs, and gives each in turn the roundest value with which the others can still do as well: as it was,
/// or in hundreds, fifties, tens... Weights are whole, and keep their total unless that is too coarse. `decimals` has
/// the most that each number may have.
Values round_values(const std::vector<Knob>& knobs, const Response& response, const std::vector<Aim>& aims,
                    const std::vector<int>& decimals, Leeway leeway);

}  // namespace reelmath::tune
