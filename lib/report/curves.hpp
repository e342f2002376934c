#pragma once

#include "report/terminal.hpp"

namespace reelmath::report {

std::string terminal_figure(const CurveChart& chart, const TerminalStyle& style);

}  // namespace reelmath::report
