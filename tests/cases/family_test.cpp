#include <doctest/doctest.h>

#include "common/paths.hpp"
#include "common/program.hpp"

namespace reelmath::testing {

TEST_CASE("one run meets the 18 rows of a family's brief") {
  const auto faults = shared_path("faults");
  if (!faults) return;
  const TempFolder folder;
  const std::string brief = *faults / "family-targets.csv";
  const Outcome tuned =
      run_reelmath({"tune", *faults / "family-start.json", "--targets", brief, "--vary", "modes.free.multiplier",
                    "--vary", "modes.bought.multiplier", "-o", folder.path("family.json")});
  REQUIRE_MESSAGE(tuned.status == 0, tuned.out, tuned.err);
  CHECK(contains(run_reelmath({"check", folder.path("family.json"), "--claims", brief}).out, "18 right, 0 wrong"));
}

}  // namespace reelmath::testing
