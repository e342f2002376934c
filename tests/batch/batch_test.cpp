#include <doctest/doctest.h>

#include "common/paths.hpp"
#include "common/program.hpp"
#include "common/small_machines.hpp"
#include "support/files.hpp"

namespace reelmath::testing {
namespace {

TEST_CASE("a batch runs the product of a job file, and later only what has changed") {
  const TempFolder folder;
  folder.write("sevens.json", kSevens);
  const std::string jobs =
      folder.write("jobs.json", R"({"machines": ["sevens.json"], "variants": "all", "coins": [1, 2]})");
  const std::vector<std::string> command{"batch", jobs, "-o", folder.path("out"), "--json"};
  const Outcome first = run_reelmath(command);
  CHECK(first.status == 0);
  const auto rows = nlohmann::json::parse(first.out)["jobs"];
  REQUIRE(rows.size() == 4);
  CHECK(rows[0]["rtp"] == 46.0 / 64);
  CHECK(rows[1]["rtp"] == 102.0 / 128);
  CHECK(rows[2]["variant"] == "tight");
  CHECK(contains(read_file(folder.path("out/summary.csv")), "sevens.json,analyze,,,,1,,ok,exact,0.71875,"));

  folder.write("out/" + rows[3]["result"].get<std::string>(), "{");
  const Outcome second = run_reelmath(command);
  CHECK(second.out == first.out);
  CHECK(contains(second.err, "skipped 3"));
  folder.write("sevens.json", patched(kSevens, R"({"name": "Edited"})"));
  CHECK(contains(run_reelmath(command).err, "skipped 0"));
}

TEST_CASE("a job file may list its own folder, and namesakes are told apart") {
  const TempFolder first;
  const TempFolder second;
  const TempFolder out;
  first.write("game.json", kSevens);
  const std::string other = second.write("game.json", kFreeSpins);
  const std::string jobs = first.write("jobs.json", R"({"machines": ["."]})");
  const Outcome batch = run_reelmath({"batch", jobs, other, "-o", out.path(), "--json"});
  CHECK(batch.status == 0);
  const auto rows = nlohmann::json::parse(batch.out)["jobs"];
  REQUIRE(rows.size() == 2);
  CHECK(rows[1]["machine"] == other);
}

TEST_CASE("a bad machine does not stop a batch, and the status tells") {
  const TempFolder machines;
  const TempFolder out;
  machines.write("a bad one.json", "{\"format\": 1,");
  const std::string good = machines.write("good.json", kFreeSpins);
  const Outcome batch = run_reelmath({"batch", machines.path(), "--command=simulate", "--rounds=9000", "--seed=4",
                                      "--lines=2", "--lines=3", "-o", out.path(), "--json"});
  CHECK(batch.status == 2);
  CHECK(contains(batch.err, "a bad one.json:1:"));
  const auto rows = nlohmann::json::parse(batch.out)["jobs"];
  REQUIRE(rows.size() == 3);
  CHECK(rows[0]["status"] == "error");
  CHECK(rows[2]["status"] == "error");
  CHECK(read_file(out.path(rows[1]["result"])) ==
        run_reelmath({"simulate", good, "--rounds=9000", "--seed=4", "--json"}).out);
  // New Jersey asks for 83%, and this machine returns 71.9%.
  CHECK(run_reelmath(
            {"batch", machines.write("low.json", kSevens), "--command=check", "--jurisdiction=nj", "-o", out.path()})
            .status == 1);
  CHECK(contains(run_reelmath({"batch", machines.write("jobs.json", R"({"machines": "low.json", "seed": 1})")}).err,
                 "did you mean \"seeds\""));
}

/// Stands in for sbatch: runs an array's tasks in turn, but loses task 1 each time that the file "lose" has a line
/// left.
constexpr const char* kFakeSbatch = R"sh(#!/bin/sh
here=$(dirname "$0")
echo "$@" >>"$here/calls"
for word; do case $word in --array=*) array=${word#--array=} ;; esac; done
echo 7
for id in $(seq "${array%-*}" "${array#*-}"); do
  if [ "$id" = 1 ] && [ -s "$here/lose" ]; then sed -i 1d "$here/lose"; else SLURM_ARRAY_TASK_ID=$id sh "$word"; fi
done
)sh";

TEST_CASE("lost shards are resubmitted a bounded number of times, and odd names stay text") {
  const TempFolder folder;
  std::filesystem::permissions(folder.write("sbatch", kFakeSbatch), std::filesystem::perms::owner_all);
  folder.write("lose", "1\n2\n3\n");
  const std::string variant = "it's $(odd) `too`";
  const std::string machine =
      folder.write("a $b; c.json", patched(kSevens, R"({"variants": {")" + variant + R"(": {}}})"));
  const std::string out = folder.path("o'ut $HOME %a");
  std::vector<std::string> command{"env",
                                   "PATH=" + folder.path() + ":/usr/bin:/bin",
                                   program_path(),
                                   "batch",
                                   machine,
                                   "--command=simulate",
                                   "--rounds=50000",
                                   "--variant",
                                   variant,
                                   "--slurm",
                                   "--shards=3",
                                   "--retries=1",
                                   "--partition=night",
                                   "-o",
                                   out,
                                   "--json"};
  const Outcome failed = run_command(command);
  CHECK(failed.status == 2);
  CHECK(contains(failed.err, "shards 1 did not finish in 2 submissions"));

  const Outcome merged = run_command(command);
  REQUIRE(merged.status == 0);
  CHECK(read_file(out + "/" + nlohmann::json::parse(merged.out)["jobs"][0]["result"].get<std::string>()) ==
        run_reelmath({"simulate", machine, "--rounds=50000", "--variant", variant, "--json"}).out);
  const std::string calls = read_file(folder.path("calls"));
  CHECK(contains(calls, "--partition=night"));

  command.back() = "--dry-run";
  command.emplace_back("--seed=2");
  CHECK(run_command(command).out.starts_with("#!/bin/sh\n"));
  CHECK(read_file(folder.path("calls")) == calls);
}

}  // namespace
}  // namespace reelmath::testing
