#pragma once

#include <cmath>

#include "formats/json/path.hpp"

namespace reelmath::tune {

/// For each knob, its number or its weights. Those that go into a file have no more decimals than they should show.
using Values = std::vector<std::vector<double>>;

/// A number of a machine file, or the weights of one of its draws, that a search may move.
struct Knob {
  JsonPath path;  // of the number, or of the draw
  bool is_draw = false;
  /// A number keeps its sign, and a weight of 0 stays 0.
  std::vector<double> original;
  double least = -HUGE_VAL;
  double most = HUGE_VAL;
};

/// Each is PATH or PATH=A..B. A list or a table gives a knob for each number and draw in it. Throws InputError.
std::vector<Knob> find_knobs(const Json& document, const std::vector<std::string>& typed);
Values original_values(const std::vector<Knob>& knobs);
/// The document with the values that are not the original ones.
Json with_values(Json document, const std::vector<Knob>& knobs, const Values& values);

/// The fewest decimals that write the number, and at most 9.
int decimals_of(double number);

}  // namespace reelmath::tune
