#include <doctest/doctest.h>

#include "common/program.hpp"
#include "common/small_machines.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

// In kFreeSpins the paid spin returns 1/2 and the free spins a sixth of their multiplier.
namespace reelmath::testing {
namespace {

struct WhatIf : TempFolder {
  Outcome run(const std::string& command, const std::string& flags) const {
    std::vector<std::string> words = split(flags, ' ');
    words.insert(words.begin(), {command, game});
    return run_reelmath(words);
  }
  nlohmann::json json_of(const std::string& command, const std::string& flags) const {
    const Outcome outcome = run(command, flags + " --json");
    REQUIRE_MESSAGE(outcome.status <= 1, outcome.err);
    return nlohmann::json::parse(outcome.out);
  }
  double rtp_with(const std::string& flags) const { return json_of("analyze", flags)["rtp"]; }
  std::string claims(const std::string& rows) const {
    return "--claims=" + write("claims.csv", "figure,mode,value\n" + rows);
  }

  std::string game =
      write("game.json", patched(kFreeSpins, R"({"variants": {"rich": {"modes": {"free": {"multiplier": 4}}}}})"));
};

}  // namespace

TEST_CASE_FIXTURE(WhatIf, "--set changes one value, in whichever version is played, and results record it") {
  const auto result = json_of("analyze", "--set modes.free.multiplier=3");
  CHECK(result["rtp"] == 1.0);
  CHECK(result["settings"]["set"].dump() == R"({"modes.free.multiplier":3})");
  CHECK(result["machine"] == json_of("analyze", "--coins=1")["machine"]);
  CHECK(rtp_with("--variant=rich --set=modes.free.multiplier=3") == 1.0);
  CHECK(rtp_with("--variant=rich --set=variants.rich.modes.free.multiplier=6") == 1.5);
  CHECK(rtp_with("--set=modes.free.multiplier=3/2") == 0.75);
  CHECK(rtp_with(R"(--set=modes["free"].multiplier={"draw":[1,5]})") == 1.0);
  CHECK(rtp_with("--set=pays[0].pay.2=8 --set=modes.free.multiplier=0") == 0.75);
  CHECK(rtp_with("--set=multiplier=2 --set=modes.free.multiplier=3") == 1.5);
  for (const char* command : {"simulate", "spin", "check"})
    CHECK(json_of(command, "--set=multiplier=2" + std::string(command == std::string("simulate")
                                                                  ? " --rounds=10"
                                                                  : ""))["settings"]["set"]["multiplier"] == 2);
  CHECK(contains(run("analyze", "--set=multiplier=2").out, "set multiplier=2"));
  CHECK(contains(run("export", "--set=modes.free.multiplier=7").out, "modes.free,\"{\"\"multiplier\"\": 7}\""));
}

TEST_CASE_FIXTURE(WhatIf, "bankroll records --set beside its other settings") {
  CHECK(json_of("bankroll", "--credits=5 --rounds=2 --set=multiplier=2")["settings"] ==
        json_of("analyze", "--set=multiplier=2")["settings"]);
}

TEST_CASE_FIXTURE(WhatIf, "import and new write their machine as --set changes it") {
  REQUIRE(run("export", "-o " + path("game.csv")).status == 0);
  REQUIRE(run_reelmath({"import", path("game.csv"), "--set=modes.free.multiplier=3", "-o", game}).status == 0);
  CHECK(rtp_with("--coins=1") == 1.0);
  CHECK(nlohmann::json::parse(run_reelmath({"new", "lines", "--set=max_win=500"}).out)["max_win"] == 500);
  CHECK(run_reelmath({"new", "lines", "--set=max_wins=500"}).status == 2);
  CHECK(run_reelmath({"new", "--schema", "--set=max_win=500"}).status == 2);
  CHECK(run_reelmath({"import", path("game.csv"), "--list", "--set=max_win=500"}).status == 2);
}

TEST_CASE_FIXTURE(WhatIf, "a --set that would do nothing, or harm, is refused") {
  for (const auto& [flags, cause] :
       std::vector<std::pair<std::string, std::string>>{{"--set=modes.fre.multiplier=3", "did you mean \"free\""},
                                                        {"--set=modes.fre={}", "did you mean \"free\""},
                                                        {"--set=modes.free.multipler=3", "did you mean \"multiplier\""},
                                                        {"--set=pays[2].pay=3", "a list of 2"},
                                                        {"--set=multiplier", "PATH=VALUE"},
                                                        {"--set=multiplier=-1", "as --set changes it"},
                                                        {"--set=multiplier=2..5", "batch"},
                                                        {"--set=multiplier=2 --set=multiplier=3", "twice"}}) {
    const Outcome outcome = run("analyze", flags);
    CHECK(outcome.status == 2);
    CHECK_MESSAGE(contains(outcome.err, cause), outcome.err);
  }
}

TEST_CASE_FIXTURE(WhatIf, "parts and checkpoints remember --set") {
  const std::string flags = "--rounds=20000 --set=modes.free.multiplier=3";
  run("simulate", flags + " --shard=0/2 --json -o " + path("0.part"));
  run("simulate", flags + " --shard=1/2 --json -o " + path("1.part"));
  run("simulate", "--rounds=20000 --shard=1/2 --json -o " + path("plain.part"));
  CHECK(run_reelmath({"merge", path("0.part"), path("1.part"), "--json"}).out ==
        run("simulate", flags + " --json").out);
  CHECK(contains(run_reelmath({"merge", path("0.part"), path("plain.part")}).err, "other settings"));
  REQUIRE(run("simulate", flags + " --checkpoint=" + path("run")).status == 0);
  CHECK(run("simulate", flags + " --checkpoint=" + path("run")).status == 0);
  CHECK(contains(run("simulate", "--rounds=20000 --checkpoint=" + path("run")).err, "set modes.free.multiplier=3"));
}

TEST_CASE_FIXTURE(WhatIf, "batch sweeps ranges and lists, into a table and a chart") {
  const std::string flags = "--set=modes.free.multiplier=0..6:3 --set=multiplier=1,2 -o " + path("sweep");
  const auto jobs = json_of("batch", flags)["jobs"];
  REQUIRE(jobs.size() == 6);
  for (const auto& job : jobs)
    CHECK(job["rtp"] ==
          job["set"]["multiplier"].get<double>() / 2 + job["set"]["modes.free.multiplier"].get<double>() / 6);
  CHECK(contains(read_file(path("sweep/summary.csv")), ",set.modes.free.multiplier,set.multiplier\n"));
  const std::string page = read_file(path("sweep/sweep.html"));
  CHECK(contains(page, "<title>6: 200.000%</title>"));
  CHECK(contains(page, "set multiplier=2</span>"));
  CHECK(contains(run("batch", flags).err, "skipped 6"));
  CHECK(json_of("batch", "--set=multiplier=0.8..1.1 --set=multiplier=3 -o " + path("sweep"))["jobs"].size() == 5);
  CHECK(run("batch", "--set=multiplier=5..2 -o " + path("sweep")).status == 2);
  const Outcome slurm = run("batch", "--command=simulate --slurm --dry-run --set=multiplier=2 -o " + path("sweep"));
  CHECK(contains(slurm.out, "'--set=multiplier=2'"));
}

TEST_CASE_FIXTURE(WhatIf, "diff shows the odds of each feature") {
  // Each reel shows a scatter in 2 of its 4 windows, and the first in 3 once it has two.
  const std::string flags = game + " --new-set=reels[0][2]=S";
  CHECK(json_of("diff", flags)["entry_odds"][0]["old"] == 4.0);
  CHECK(contains(run("diff", flags).out, "free, 1 round in"));
  CHECK(json_of("diff", game + " --set=multiplier=2 --new-set=modes.free.multiplier=5")["rtp_change"].get<double>() ==
        doctest::Approx(0.5));
}

TEST_CASE_FIXTURE(WhatIf, "claims may be ranges, and be about features and the max win") {
  // A quarter of the rounds enter the free spins, which have 1/3 of 5/6. With a cap of one bet, all 5 hits of 16 reach
  // it.
  CHECK(run("check",
            claims("rtp,,83%..84%\nrtp,,0.8..\nrtp,,\"83,3 … 83,4 %\"\nhit_frequency,,1 in 3..4\nentry_odds,free,4\n"
                   "entry_odds,free,1 in 3.9..1 in 4\nentry_odds,free,20%..30%\nshare,free,40.00%\ncycle,,..16\n"))
            .status == 0);
  CHECK(run("check", claims("max_win_odds,,3.20\n") + " --set=max_win=1").status == 0);
  const auto wrong = json_of("check", claims("rtp,,84%..85%\nshare,free,..39.9%\nrtp,,83..84\n"))["claims"];
  CHECK(wrong[0]["hint"] == "The figure lies below the range.");
  CHECK(wrong[1]["hint"] == "The figure lies above the range.");
  CHECK(contains(wrong[2]["hint"].get<std::string>(), "% sign"));
  for (const auto& [row, cause] :
       std::vector<std::pair<std::string, std::string>>{{"rtp,,85%..84%", "is empty"},
                                                        {"rtp,,..", "at least one end"},
                                                        {"rtp,,0.8..90%", "one form"},
                                                        {"entry_odds,,4", "needs a mode"},
                                                        {"max_win_odds,,..100", "with a max_win"}}) {
    const Outcome outcome = run("check", claims(row + "\n"));
    CHECK_MESSAGE(contains(outcome.err, cause), outcome.err);
  }
}

TEST_CASE_FIXTURE(WhatIf, "the sheet says what one more of each symbol is worth") {
  // Sevens returns 46/64. With one more stop on a reel, it returns of 80: 2 × 20 + 34 for R, 20 + 35 for B, 46 for X.
  write("game.json", kSevens);
  REQUIRE(run("analyze", "--report=" + path("par.md")).status == 0);
  std::string sheet = read_file(path("par.md"));
  std::erase(sheet, ' ');
  CHECK(contains(sheet, "|R|+20.625%|+20.625%|+20.625%|"));
  CHECK(contains(sheet, "|B|-3.125%|-3.125%|-3.125%|"));
  CHECK(contains(sheet, "|X|-14.375%|-14.375%|-14.375%|"));
}

}  // namespace reelmath::testing
