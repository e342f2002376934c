#include <doctest/doctest.h>

#include <regex>

#include "common/paths.hpp"
#include "docs/workshop.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace reelmath::testing {
namespace {

/// The first group of the pattern, in each line that has it.
std::vector<std::string> found_in_lines(const std::string& text, const std::string& pattern) {
  const std::regex expression(pattern);
  std::vector<std::string> found;
  for (const std::string& line : split(text, '\n')) {
    if (std::smatch match; std::regex_search(line, match, expression)) found.push_back(match.str(1));
  }
  return found;
}

std::vector<std::string> listed_commands() {
  std::vector<std::string> commands = found_in_lines(run_reelmath({"--help"}).out, "^  ([a-z]+) +[A-Z]");
  REQUIRE(commands.size() >= 13);
  return commands;
}

}  // namespace

TEST_CASE("every command's help has examples, and they work") {
  for (const std::string& command : listed_commands()) {
    INFO(command);
    const std::string help = run_reelmath({command, "--help"}).out;
    CHECK(contains(help, "Examples:\n  reelmath " + command));
    const Workshop workshop;
    workshop.leave_checkout();
    for (const std::string& example : found_in_lines(help, "^  (reelmath .*)")) workshop.try_example({example});
  }
}

TEST_CASE("every command and flag is in the docs") {
  std::string manual;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("docs"))) {
    if (entry.path().extension() == ".md") manual += read_file(entry.path());
  }
  for (const std::string& command : listed_commands()) {
    CHECK_MESSAGE((contains(manual, "`" + command) || contains(manual, "reelmath " + command)), command);
    for (const std::string& flag : found_in_lines(run_reelmath({command, "--help"}).out, "^  (--[a-z-]+)")) {
      CHECK_MESSAGE((contains(manual, flag + " ") || contains(manual, flag + "`") || contains(manual, flag + "=")),
                    command, " ", flag);
    }
  }
}

}  // namespace reelmath::testing
