#pragma once

#include "document/document.hpp"

namespace reelmath {

/// Text that stays text in an element or a quoted attribute.
std::string html_text(std::string_view raw);

/// Each gives a <figure> with inline SVG.
std::string html_figure(const BarChart& chart);
std::string html_figure(const FunnelChart& chart);
std::string html_figure(const StripChart& chart);
std::string html_figure(const CurveChart& chart);
std::string html_figure(const SweepChart& chart);

}  // namespace reelmath
