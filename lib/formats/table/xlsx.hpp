#pragma once

#include <string_view>
#include <vector>

#include "formats/table/sheet.hpp"

namespace reelmath {

/// The worksheets of an Office Open XML workbook, in the order of their tabs. Throws InputError.
std::vector<Sheet> read_xlsx(std::string_view bytes, std::string_view file_name);

}  // namespace reelmath
