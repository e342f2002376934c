#pragma once

#include <cstdint>
#include <string_view>

namespace reelmath {

/// What a workbook's number format says about the number in a cell.
struct NumberFormat {
  bool date = false;
  bool percent = false;
  std::int8_t decimals = -1;

  static NumberFormat from_code(std::string_view code);
  static NumberFormat built_in(int id);
};

}  // namespace reelmath
