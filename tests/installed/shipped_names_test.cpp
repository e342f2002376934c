#include <doctest/doctest.h>

#include "common/paths.hpp"
#include "common/program.hpp"
#include "common/small_machines.hpp"
#include "formats/shipped_machines.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace reelmath::testing {
namespace {

Outcome run_in(const TempFolder& folder, const std::string& arguments) {
  std::vector<std::string> command{"env", "-C", folder.path(), program_path()};
  for (const std::string& word : split(arguments, ' ')) command.push_back(word);
  return run_command(command);
}

}  // namespace

TEST_CASE("each file of machines/ is built in, byte for byte") {
  std::size_t files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("machines"))) {
    CHECK(read_machine_file(entry.path().stem()) == read_file(entry.path()));
    ++files;
  }
  CHECK(shipped_machines().size() == files);
}

TEST_CASE("every command that takes a machine takes a shipped name, from any folder") {
  const TempFolder folder;
  std::filesystem::create_directory(folder.path("night"));
  folder.write("night/jobs.json", R"({"machines": "red-white-blue"})");
  folder.write("reels.csv", "R7,R7,R7\nBL,BL,BL\n");
  for (const char* arguments :
       {"analyze red-white-blue", "simulate red-white-blue --rounds 1000", "spin red-white-blue",
        "check red-white-blue", "diff fruit-nine red-white-blue", "export red-white-blue",
        "import --reels reels.csv --strips-in columns --header no --into red-white-blue",
        "tune red-white-blue --rtp 90% --tolerance 2%", "bankroll red-white-blue --credits 5 --rounds 5",
        "play red-white-blue --rounds 1", "batch red-white-blue", "batch night/jobs.json -o night"}) {
    const Outcome outcome = run_in(folder, arguments);
    CHECK_MESSAGE(outcome.status == 0, std::string(arguments), ": ", outcome.err);
  }
}

TEST_CASE("a file hides the shipped machine of its name, and a folder does not") {
  const TempFolder folder;
  folder.write("red-white-blue", kSevens);
  CHECK(run_in(folder, "analyze red-white-blue").out.starts_with("Sevens"));
  std::filesystem::create_directory(folder.path("ways-243"));
  CHECK(run_in(folder, "spin ways-243").status == 0);
  CHECK(run_in(folder, "batch ways-243 -o ways-243").status == 0);
  CHECK(contains(run_in(folder, "batch ways-243 -o ways-243").err, "skipped 1 already done"));
}

TEST_CASE("the same holds beside a job file") {
  const TempFolder folder;
  std::filesystem::create_directories(folder.path("night/fruit-nine"));
  folder.write("night/red-white-blue", kSevens);
  folder.write("night/jobs.json", R"({"machines": ["fruit-nine", "red-white-blue"]})");
  const Outcome outcome = run_in(folder, "batch night/jobs.json -o results");
  REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
  std::string results;
  for (const auto& entry : std::filesystem::directory_iterator(folder.path("results"))) {
    if (extension_of(entry.path()) == ".json") results += read_file(entry.path());
  }
  CHECK(contains(results, "Orchard Nine"));
  CHECK(contains(results, "Sevens"));
}

TEST_CASE("an unknown name gets the near one, or the list") {
  const TempFolder folder;
  for (const std::string near : {"red-white-bleu", "red-white-blue.json", "machines/red-white-blue.json"}) {
    const Outcome outcome = run_in(folder, "analyze " + near);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "cannot read " + near));
    CHECK(contains(outcome.err, "did you mean the shipped machine \"red-white-blue\"?"));
  }
  CHECK(contains(run_in(folder, "analyze roulette").err, "\"video-twenty\""));
  CHECK(!contains(run_in(folder, "analyze roulette.json").err, "shipped"));
}

}  // namespace reelmath::testing
