#include "docs/workshop.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <regex>

#include "common/paths.hpp"
#include "support/text.hpp"

namespace reelmath::testing {
namespace {

/// A kind of command that cannot be run as it stands.
struct Obstacle {
  const char* pattern;
  const char* reason;
  const char* way_round = nullptr;  // flags with which it can be run after all
};

constexpr std::array kObstacles{
    Obstacle{R"(^\./run test\b)", "it runs this test"},
    Obstacle{R"(^\S+ play$)", "the list of machines needs a terminal, which tests/play has"},
    Obstacle{R"(^\S+ play (?!.*--rounds))", "it waits for keys, which tests/play presses",
             " --rounds 1 --choose first"},
    Obstacle{" --slurm(?!.*--dry-run)", "it needs a cluster, which tests/slurm/run starts", " --dry-run"},
    Obstacle{R"(\$JOB_COMPLETION_INDEX)", "it is part of a Kubernetes job"},
};

/// Other programs might change the computer, so a line may start only with these.
bool is_safe_to_run(const std::string& command) {
  return std::regex_search(command, std::regex(R"(^(reelmath|\./run|build/reelmath|printf|seq) )"));
}

Outcome run_in(const TempFolder& folder, const std::string& command) {
  return run_command({"bash", "-o", "pipefail", "-c", R"(cd "$1" && PATH=$2:$PATH && shift 2 && )" + command, "bash",
                      folder.path(), program_path().parent_path()});
}

/// The files that docs/commands.md says its examples start from, and those that one example leaves for another.
struct Samples {
  Samples() {
    std::filesystem::copy(source_path("machines"), folder.path("machines"));
    std::filesystem::copy(source_path("tests/docs/samples"), folder.path());
    for (const char* command :
         {"reelmath new lines -o game.json", "reelmath export game.json -o game.xlsx",
          "reelmath simulate game.json --rounds 200 --log server.csv --log-spins",
          "reelmath tune game.json --rtp 94% -o tuned.json",
          "reelmath tune machines/red-white-blue.json --rtp 88%,96% -o family.json",
          "seq 0 1 | xargs -I{} reelmath simulate game.json --rounds 20k --shard {}/2 --json -o {}.part"}) {
      const Outcome outcome = run_in(folder, command);
      REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    }
  }

  TempFolder folder;
};

}  // namespace

std::string shortened(const std::string& command) {
  std::smatch found;
  if (std::regex_search(command, found, std::regex(R"(--(rounds|spins) (\S+))"))) {
    if (parse_count(found.str(2)) < 1'000'000) return command;
    const char* shorter = contains(command, "--to stake") ? "--rounds 2k --search 20k" : "--rounds 20k";
    return found.prefix().str() + shorter + found.suffix().str();
  }
  return std::regex_replace(command, std::regex(R"((reelmath|\./run) (simulate|batch)\b| --cross\b)"),
                            "$& --rounds 20k");
}

Workshop::Workshop() {
  static const Samples samples;  // made once, since tuning is slow under the sanitizers
  std::filesystem::copy(samples.folder.path(), folder_.path(), std::filesystem::copy_options::recursive);
  std::filesystem::create_symlink(program_path(), folder_.path("run"));
  std::filesystem::create_directory(folder_.path("build"));
  std::filesystem::create_symlink(program_path(), folder_.path("build/reelmath"));
}

void Workshop::leave_checkout() const {
  for (const char* name : {"machines", "run", "build"}) std::filesystem::remove_all(folder_.path(name));
}

Outcome Workshop::run(const std::string& command) const { return run_in(folder_, command); }

void Workshop::try_example(const Example& example) const {
  std::string command = example.shown_output.empty() ? shortened(example.command) : example.command;
  const auto* obstacle = std::ranges::find_if(
      kObstacles, [&](const Obstacle& each) { return std::regex_search(command, std::regex(each.pattern)); });
  if (obstacle != kObstacles.end()) {
    const std::string fate = obstacle->way_round == nullptr ? "not run" : std::string("run with") + obstacle->way_round;
    MESSAGE(joined({fate, example.command, obstacle->reason}, ": "));
    if (obstacle->way_round == nullptr) return;
    command += obstacle->way_round;
  }
  INFO(command);
  if (!is_safe_to_run(command)) {
    FAIL_CHECK("start this line with reelmath, or say in kObstacles why it is not run");
    return;
  }
  const Outcome outcome = run(command);
  CHECK_MESSAGE(outcome.status == 0, outcome.err);
  const std::string output = outcome.err + outcome.out;
  if (!example.shown_output.empty()) CHECK_MESSAGE(contains(output, example.shown_output), output);
}

}  // namespace reelmath::testing
