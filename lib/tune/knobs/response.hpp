#pragma once

#include "tune/aims.hpp"
#include "tune/knobs/knobs.hpp"

namespace reelmath::tune {

/// A draw's shares of its total, or a number as it is.
std::vector<double> amounts_of(const Knob& knob, std::vector<double> values);

/// How the figures answer the knobs near some values. A mean win is linear in a pay or in the shares of a draw, and the
/// model takes every figure to be.
struct Response {
  Values values;
  Figures figures;
  std::vector<std::vector<Figures>> slopes;  // for each amount of each knob

  Figures predict(const std::vector<Knob>& knobs, const Values& other) const;
};

/// What a solution may do.
struct Leeway {
  std::vector<bool> is_fixed;  // for each knob
  double reach = 0;            // the most by which the logarithm of a value moves from the response's
  double stiffness = 1;        // the price of moving one by 1 from the original, against that of a miss by a unit
};

/// The values, not yet rounded, that meet the aims by the model with the least relative change from the original ones,
/// or else come nearest. A draw is so tilted as a whole, and keeps its shape and its rare options.
Values solve_knobs(const std::vector<Knob>& knobs, const Response& response, const std::vector<Aim>& aims,
                   const Values& start, const Leeway& leeway);

/// The sum of the squares of the misses, each in its aim's unit.
double squared_miss(const std::vector<Aim>& aims, const Figures& figures);

}  // namespace reelmath::tune
