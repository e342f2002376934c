#include <reelmath/reelmath.hpp>

namespace reelmath::api {

std::string version() { return REELMATH_VERSION; }

}  // namespace reelmath::api
