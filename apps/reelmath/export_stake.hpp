#pragma once

#include "flags.hpp"

namespace reelmath::cli {

/// `export --to stake`: writes the books, and prints how far their RTP is from the machine's.
void export_stake(const Flags& flags, const std::string& folder);

}  // namespace reelmath::cli
