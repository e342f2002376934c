#pragma once

#include <string>
#include <string_view>

namespace reelmath {

/// The SHA-256 digest, in lower-case hexadecimal.
std::string sha256_of(std::string_view bytes);

}  // namespace reelmath
