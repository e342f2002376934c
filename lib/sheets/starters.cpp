#include "sheets/starters.hpp"

#include <array>

namespace reelmath::sheets {

std::span<const Starter> starters() {
  static constexpr std::array kStarters{
#include "starters.inc"
  };
  return kStarters;
}

std::string_view machine_schema() {
  return
#include "schema.inc"
      ;
}

}  // namespace reelmath::sheets
