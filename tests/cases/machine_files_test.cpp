#include <doctest/doctest.h>

#include <fstream>

#include "common/paths.hpp"
#include "formats/json/parser.hpp"
#include "formats/machine_reader.hpp"

namespace reelmath {

TEST_CASE("every machine among the shared cases is valid") {
  const auto folder = testing::shared_path("cases");
  if (!folder) return;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(*folder)) {
    const std::string path = entry.path();
    CAPTURE(path);
    if (path.ends_with(".json") && !path.ends_with("answers.json")) CHECK_NOTHROW(load_machine(path));
    if (!path.ends_with(".jsonl")) continue;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
      const TextSpan span = parse_json(line, path).find("machine")->span;
      CHECK_NOTHROW(read_machine(line.substr(span.begin, span.end - span.begin), path));
    }
  }
}

}  // namespace reelmath
