#include <doctest/doctest.h>

#include <set>

#include "common/paths.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace reelmath::testing {
namespace {

/// The folders of lib/, in the order of the table on the architecture page.
std::vector<std::string> documented_layers() {
  std::vector<std::string> layers;
  for (const std::string& line : split(read_file(source_path("docs/architecture.md")), '\n')) {
    const std::vector<std::string> parts = split(line, '`');
    if (parts.size() < 3 || parts[0] != "| " || !parts[1].ends_with('/')) continue;
    const std::string folder = parts[1].substr(0, parts[1].size() - 1);
    if (std::filesystem::exists(source_path("lib") / folder)) layers.push_back(folder);
  }
  return layers;
}

/// The folders of lib/ that a file includes from, with ".." for a path that climbs out of its own.
std::vector<std::string> included_folders(const std::filesystem::path& file) {
  std::vector<std::string> folders;
  for (const std::string& line : split(read_file(file), '\n')) {
    if (!line.starts_with("#include \"")) continue;
    const std::vector<std::string> steps = split(split(line, '"')[1], '/');
    if (std::filesystem::is_directory(source_path("lib") / steps.front())) folders.push_back(steps.front());
  }
  return folders;
}

}  // namespace

TEST_CASE("the architecture page lists every folder of lib, and each includes only from those above it") {
  std::set<std::string> above;
  for (const std::string& layer : documented_layers()) {
    above.insert(layer);
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("lib") / layer)) {
      if (!entry.is_regular_file()) continue;
      for (const std::string& folder : included_folders(entry.path()))
        CHECK_MESSAGE(above.contains(folder), entry.path().string(), " includes from ", folder);
    }
  }
  for (const auto& entry : std::filesystem::directory_iterator(source_path("lib"))) {
    if (entry.is_directory()) CHECK_MESSAGE(above.contains(entry.path().filename()), entry.path().string());
  }
}

}  // namespace reelmath::testing
