#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "common/paths.hpp"
#include "docs/workshop.hpp"
#include "support/files.hpp"

namespace reelmath::testing {
namespace {

std::set<std::filesystem::path> all_pages() {
  std::set pages{source_path("README.md")};
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("docs"))) {
    if (entry.path().extension() == ".md") pages.insert(entry.path());
  }
  return pages;
}

}  // namespace

TEST_CASE("the commands of the README and the docs work, in the order of their page") {
  std::size_t commands = 0;
  for (const std::filesystem::path& path : all_pages()) {
    INFO(path.filename().string());
    const Page page = read_page(read_file(path));
    const Workshop workshop;
    for (const auto& [name, text] : page.files) workshop.write(name, text);
    for (const Example& example : page.examples) workshop.try_example(example);
    commands += page.examples.size();
  }
  CHECK(commands >= 50);
}

TEST_CASE("the README shows output, which is thereby checked") {
  const Page page = read_page(read_file(source_path("README.md")));
  CHECK(std::ranges::any_of(page.examples, [](const Example& each) { return contains(each.shown_output, "86.576%"); }));
}

TEST_CASE("the error that the page on machine files shows is the one that its slip gives") {
  const std::string markdown = read_file(source_path("docs/machine-format.md"));
  std::string machine = read_page(markdown).files.at("fruit.json");
  const std::string rule = R"({"line": "PLUM")";
  machine.replace(machine.find(rule), rule.size(), R"({"line": "PULM")");
  const Workshop workshop;
  workshop.write("fruit.json", machine);
  const Outcome outcome = workshop.run("reelmath analyze fruit.json");
  CHECK(outcome.status == 2);
  CHECK_MESSAGE(contains(markdown, "```text\n" + outcome.err + "```\n"), outcome.err);
}

TEST_CASE("a page's commands are found wherever they stand, and other programs' are not") {
  const Page page = read_page(R"(Type `reelmath new --schema`, not `reelmath check` or `reelmath analyze FILE --json`.

    ./run spin a.json   # a comment
    sudo apt install ./reelmath_1.deb
    man reelmath

```sh
cmake --build build
seq 3 | xargs reelmath merge \
  --json
```
```console
$ reelmath --version
reelmath one
$ ls
a.json
```
```csv a.csv
reelmath rules
```
)");
  std::vector<std::string> commands;
  for (const Example& example : page.examples) commands.push_back(example.command);
  REQUIRE(commands == std::vector<std::string>{"reelmath new --schema", "./run spin a.json",
                                               "seq 3 | xargs reelmath merge --json", "reelmath --version"});
  CHECK(page.examples.back().shown_output == "reelmath one\n");
  CHECK(page.files.at("a.csv") == "reelmath rules\n");
}

TEST_CASE("only long runs are shortened") {
  CHECK(shortened("./run simulate a.json --rounds 1e12 --json") == "./run simulate a.json --rounds 20k --json");
  CHECK(shortened("reelmath batch machines") == "reelmath batch --rounds 20k machines");
  CHECK(shortened("reelmath check a.json --cross") == "reelmath check a.json --cross --rounds 20k");
  for (const std::string command : {"reelmath check a.json --rounds 250000", "reelmath spin a.json --rounds lots"})
    CHECK(shortened(command) == command);
}

}  // namespace reelmath::testing
