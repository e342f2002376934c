#include <doctest/doctest.h>

#include "common/paths.hpp"
#include "common/program.hpp"
#include "common/small_machines.hpp"
#include "formats/table/workbook.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace reelmath::testing {
namespace {

/// A folder with game.json and the 95% fair.json, in which shell commands call the program as `reelmath`.
class Desk : public TempFolder {
 public:
  Desk() {
    write("game.json", kSevens);
    write("fair.json", patched(kSevens, R"({"pays": [{"pattern": ["R", "*", "*"], "pay": 3.8}]})"));
  }

  Outcome run(const std::string& command) const {
    return run_command({"sh", "-c", R"(cd "$1" && PATH="$2:$PATH" && reelmath )" + command, "sh", path(),
                        program_path().parent_path()});
  }
  std::string read(const std::string& name) const { return read_file(path(name)); }
  bool has(const std::string& name) const { return std::filesystem::exists(path(name)); }
};

struct Writer {
  std::string command;
  std::string file;
};

std::vector<Writer> every_writer() {
  std::vector<Writer> writers{
      {"export game.json -o x.xlsx", "x.xlsx"},
      {"export game.json -o x.csv", "x.csv"},
      {"check game.json --template -o x.csv", "x.csv"},
      {"simulate game.json --rounds 9 --log x.csv", "x.csv"},
      {"simulate game.json --rounds 9 --log x.json --log-format jsonl", "x.json"},
      {"simulate game.json --rounds 9 --checkpoint x.json", "x.json"},
      {"simulate game.json --rounds 9 --shard 0/1 --json -o x.json", "x.json"},
      {"tune game.json --rtp 72% --tolerance 1% -o x.json", "x.json"},
      {"new --schema -o x.json", "x.json"},
      {"bankroll game.json --credits 5 --rounds 5 --report x.html", "x.html"},
      {"batch game.json -o .", "summary.csv"},
      {"batch game.json -o .", "summary.json"},
      {"export game.json --to csv -o .", "pays.csv"},
      {"export fair.json --to stake --rounds 9 --search 9 -o .", "index.json"},
      {"export fair.json --to stake --rounds 9 --search 9 -o .", "lookUpTable_base_0.csv"},
      {"export fair.json --to stake --rounds 9 --search 9 -o .", "books_base.jsonl.zst"},
  };
  for (const std::string file : {"x.html", "x.xlsx", "x.csv", "x.md", "x.json"})
    writers.push_back({"analyze game.json --report " + file, file});
  return writers;
}

}  // namespace

TEST_CASE("each output replaces its own kind, and another file only with --overwrite") {
  for (const Writer& writer : every_writer()) {
    INFO(writer.command);
    const Desk desk;
    desk.write(writer.file, "a year's work");
    const Outcome refused = desk.run(writer.command);
    CHECK(refused.status == 2);
    CHECK(contains(refused.err, "--overwrite"));
    CHECK(desk.read(writer.file) == "a year's work");
    CHECK(desk.run(writer.command + " --overwrite").status == 0);
    CHECK(desk.read(writer.file) != "a year's work");
    CHECK(desk.run(writer.command).status == 0);
  }
}

TEST_CASE("no output takes another command's for its own") {
  const std::vector<Writer> writers = every_writer();
  for (const Writer& first : writers) {
    const Desk desk;
    REQUIRE(desk.run(first.command).status == 0);
    const std::string bytes = desk.read(first.file);
    for (const Writer& second : writers) {
      if (second.file != first.file || &second == &first) continue;
      CHECK_MESSAGE(desk.run(second.command).status == 2, first.command, ", then ", second.command);
      CHECK(desk.read(first.file) == bytes);
    }
  }
}

TEST_CASE("an output that somebody has worked on is no longer replaced") {
  const Desk desk;
  desk.write("claims.csv", desk.run("check game.json --template").out + "rtp,,1,1,71.9%,,,\n");
  CHECK(desk.run("check game.json --template -o claims.csv").status == 2);
  desk.write("lookUpTable_base_0.csv", "1,1,0\n2,750,200\n");
  CHECK(desk.run("export fair.json --to stake --rounds 9 --search 9 -o .").status == 2);
  desk.write("notes.md", "# Sevens\n\nMy notes\n\n## Summary\n");
  CHECK(desk.run("analyze game.json --report notes.md").status == 2);
}

TEST_CASE("not even --overwrite lets an output replace an input or another output") {
  const Desk desk;
  std::filesystem::create_symlink("x.csv", desk.path("link.csv"));
  const std::string reels = "R1,R2\nA,K\nK,A\n";
  desk.write("reels.csv", reels);
  for (const std::string command :
       {"simulate game.json --log x.csv --report ./x.csv", "simulate game.json --log link.csv --report x.csv",
        "analyze game.json --report x.csv --report x.csv", "analyze game.json --report out.csv >out.csv",
        "analyze - --report game.json <game.json", "simulate game.json --checkpoint game.json",
        "import --reels reels.csv -o reels.csv"}) {
    CHECK_MESSAGE(desk.run(command + " --overwrite").status == 2, command);
  }
  CHECK(!desk.has("x.csv"));
  CHECK(desk.read("game.json") == kSevens);
  CHECK(desk.read("reels.csv") == reels);
}

TEST_CASE("tune edits its input only where it meets the target") {
  const Desk desk;
  const std::string hopeless = "tune game.json --rtp 11% --lock-reel 1 --lock-reel 2 --patience 5 -o ";
  CHECK(desk.run(hopeless + "./game.json").status == 1);
  CHECK(desk.read("game.json") == kSevens);
  CHECK(desk.run(hopeless + "nearest.json").status == 1);
  CHECK(desk.has("nearest.json"));
  CHECK(desk.run("tune game.json --rtp 90% --tolerance 2% --free-lengths -o game.json").status == 0);
  CHECK(desk.read("game.json") != kSevens);
}

TEST_CASE("a descriptor is appended to, a link is followed, and a user's .lock file stays") {
  const Desk desk;
  for (const std::string target : {"/dev/stdout >>all.log", "/dev/stderr 2>>all.log", "/dev/fd/5 5>>all.log"}) {
    desk.write("all.log", "yesterday\n");
    CHECK(desk.run("simulate game.json --rounds 3 --log " + target).status == 0);
    CHECK_MESSAGE(desk.read("all.log").starts_with("yesterday\nindex,stops,"), target);
  }
  std::filesystem::create_symlink("new.json", desk.path("link.json"));
  CHECK(desk.run("new lines -o link.json").status == 0);
  CHECK(std::filesystem::is_symlink(desk.path("link.json")));
  CHECK(desk.has("new.json"));
  std::filesystem::create_symlink("loop", desk.path("loop"));
  CHECK(desk.run("new lines -o loop").status == 3);

  desk.write("my.lock", "mine");
  for (const std::string name : {"my", "other"})
    CHECK(desk.run("simulate game.json --rounds 9 --checkpoint " + name).status == 0);
  CHECK(desk.read("my.lock") == "mine");
  CHECK(!desk.has("other.lock"));
}

TEST_CASE("no CSV file holds a control character, and a report's workbook keeps a name that looks like an escape") {
  const Desk desk;
  std::string machine = R"({"format": 1, "name": "_x0041_", "symbols": {"A@": {}, "B": {}}, "variants": {"v@": {}},
      "reel_sets": [{"name": "s@", "reels": [["A@", "B"]]}], "pays": [{"name": "r@", "line": "A@", "pay": {"1": 1}}]})";
  for (std::size_t at = 0; (at = machine.find('@')) != std::string::npos;) machine.replace(at, 1, R"(\u001b\u009b\r)");
  desk.write("game.json", machine);
  for (const std::string command : {"analyze game.json --report x.csv", "check game.json --template -o x.csv",
                                    "export game.json -o x.csv", "simulate game.json --rounds 9 --log x.csv",
                                    "batch game.json --all-variants && cp results/summary.csv x.csv"}) {
    std::filesystem::remove(desk.path("x.csv"));
    REQUIRE(desk.run(command).status == 0);
    CHECK_MESSAGE(printable_lines(desk.read("x.csv")) == desk.read("x.csv"), command);
  }
  desk.write("claims.csv",
             "figure,rule,value\n"
             R"(hits,r\x1b\x9b\x0d x1,1)");
  CHECK(desk.run("check game.json --claims claims.csv").status == 0);

  REQUIRE(desk.run("analyze game.json --report x.xlsx").status == 0);
  CHECK(load_sheets(desk.path("x.xlsx"))[1].at({0, 1}).text == "_x0041_");
}

TEST_CASE("an export to a folder leaves no table of an earlier game") {
  const Desk desk;
  const std::string alone = desk.run("export game.json -o alone/ && reelmath import alone").out;
  REQUIRE(desk.run("export video-twenty -o tables/").status == 0);
  CHECK(
      contains(desk.run("export game.json -o tables/").err, "renamed tables/paylines.csv to tables/paylines.csv.old"));
  CHECK(desk.run("import tables").out == alone);

  desk.write("tables/paylines.csv", "0,0,0\n");
  CHECK(desk.run("export game.json -o tables/").status == 2);
  CHECK(desk.has("tables/paylines.csv"));
}

}  // namespace reelmath::testing
