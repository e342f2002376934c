#pragma once

#include "report/document.hpp"

namespace reelmath::report {

struct TerminalStyle {
  bool color = false;
  int width = 100;  // at which paragraphs wrap

  /// Printable text in that tone.
  std::string paint(std::string_view text, Tone tone) const;
};

std::string to_terminal(const Document& document, const TerminalStyle& style = {});

}  // namespace reelmath::report
