#pragma once

#include "formats/json/json.hpp"

namespace reelmath::tune {

/// A merge patch that multiplies every pay of a machine file, each rounded to the decimals that it has and never to 0.
Json scaled_pays(const Json& document, double factor);

}  // namespace reelmath::tune
