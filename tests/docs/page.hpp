#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace reelmath::testing {

/// A shell line that calls reelmath or ./run.
struct Example {
  std::string command;
  /// In a `console` block, the lines under "$ COMMAND".
  std::string shown_output;
};

/// What a Markdown page asks its reader to type.
struct Page {
  /// From blocks of code; and from `spans` of it that have an argument and no PLACEHOLDER.
  std::vector<Example> examples;
  /// By name, the blocks that are opened with one, as in ```csv claims.csv
  std::map<std::string, std::string> files;
};

Page read_page(std::string_view markdown);

}  // namespace reelmath::testing
