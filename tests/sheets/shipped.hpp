#pragma once

#include <map>
#include <string>

#include "common/paths.hpp"
#include "sheets/starters.hpp"
#include "support/files.hpp"

namespace reelmath::testing {

/// The text of each starter and of each file in machines/, by name.
inline std::map<std::string, std::string> shipped_machine_texts() {
  std::map<std::string, std::string> texts;
  for (const sheets::Starter& starter : sheets::starters()) texts[std::string(starter.family)] = starter.text;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("machines"))) {
    if (entry.path().extension() == ".json") texts[entry.path()] = read_file(entry.path());
  }
  return texts;
}

}  // namespace reelmath::testing
