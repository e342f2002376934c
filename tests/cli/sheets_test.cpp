#include <doctest/doctest.h>

#include "common/program.hpp"
#include "support/files.hpp"

namespace reelmath::testing {

TEST_CASE("a starter goes out to each kind of table and comes back") {
  const TempFolder folder;
  const std::string machine = folder.path("game.json");
  REQUIRE(run_reelmath({"new", "lines", "-o", machine}).status == 0);
  CHECK(run_reelmath({"new", "ways", "-o", machine}).status == 2);
  for (const char* name : {"game.xlsx", "game.csv", "tables/"}) {
    REQUIRE(run_reelmath({"export", machine, "-o", folder.path(name)}).status == 0);
    const Outcome back = run_reelmath({"import", folder.path(name)});
    CHECK(contains(back.err, "5 reels of 25, 26, 26, 26, 26 stops"));
    CHECK(contains(back.out, R"("free": {"multiplier": 2})"));
  }
  const Outcome part = run_reelmath({"import", "--reels", folder.path("game.xlsx") + ":Reels!B1:C9"});
  CHECK(contains(part.err, "2 reels of 8, 8 stops"));
}

TEST_CASE("a failed import leaves the output as it was") {
  const TempFolder folder;
  const std::string output = folder.write("game.json", "old");
  const Outcome outcome = run_reelmath({"import", "--reels", "-", "-o", output}, {.input = "R1,R2\nA,\nK,A\n"});
  CHECK(outcome.status == 2);
  CHECK(contains(outcome.err, "<stdin>:2:3: error: cell B2: a gap"));
  CHECK(read_file(output) == "old");
}

}  // namespace reelmath::testing
