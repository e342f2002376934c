#include <doctest/doctest.h>

#include <csignal>
#include <random>

#include "batch/checkpoint.hpp"
#include "batch/merge.hpp"
#include "common/paths.hpp"
#include "common/program.hpp"
#include "common/small_machines.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace reelmath::testing {
namespace {

using Words = std::vector<std::string>;

/// A folder with a machine to simulate.
struct Runs : TempFolder {
  Words command(const Words& flags) const {
    Words words{program_path(), "simulate", machine, "--json"};
    words.insert(words.end(), flags.begin(), flags.end());
    return words;
  }
  Outcome simulate(const Words& flags) const { return run_command(command(flags)); }
  Outcome resume(Words flags) const {
    flags.push_back("--checkpoint=" + saved);
    return simulate(flags);
  }
  std::string part(const std::string& shard, const Words& flags = {"--rounds=100000"}) {
    Words all = flags;
    all.push_back("--shard=" + shard);
    return write("part-" + std::to_string(parts++), simulate(all).out);
  }

  std::string machine = write("game.json", kFreeSpins);
  std::string saved = path("saved");
  int parts = 0;
};

void check_refused(const Outcome& outcome, const std::string& cause) {
  CAPTURE(outcome.err);
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  CHECK(contains(outcome.err, cause));
}

TEST_CASE_FIXTURE(Runs, "parts in any order merge to the bytes and the report of the single run") {
  const std::string whole = simulate({"--rounds=100000", "--report", path("whole.html")}).out;
  const Outcome merged =
      run_reelmath({"merge", part("2/3"), part("0/3"), part("1/3"), "--json", "--report", path("merged.html")});
  CHECK(merged.status == 0);
  CHECK(merged.out == whole);
  CHECK(read_file(path("merged.html")) == read_file(path("whole.html")));
  // With more shards than blocks, some are empty.
  CHECK(run_reelmath({"merge", part("0/2", {"--rounds=9"}), part("1/2", {"--rounds=9"}), "--json"}).out ==
        simulate({"--rounds=9"}).out);
}

TEST_CASE_FIXTURE(Runs, "merge refuses what is not one whole run") {
  const std::string first = part("0/4");
  check_refused(run_reelmath({"merge", first}), "shards 1-3 of 4 are missing");
  check_refused(run_reelmath({"merge", first, first}), "overlaps");
  check_refused(run_reelmath({"merge", first, part("1/2")}), "another split");
  check_refused(run_reelmath({"merge", first, part("1/4", {"--rounds=99999"})}), "another number of rounds");
  check_refused(run_reelmath({"merge", first, part("1/4", {"--rounds=100000", "--seed=2"})}), "another seed");
  check_refused(run_reelmath({"merge", first, part("1/4", {"--rounds=100000", "--lines=1"})}), "other settings");
  check_refused(run_reelmath({"merge", machine}), "is not a part");

  std::string text = read_file(first);
  batch::SavedRun later = batch::read_saved_run(text, "", batch::SavedRun::Kind::kPart);
  ++later.identity.sampling;
  check_refused(run_reelmath({"merge", first, write("later", saved_run_text(later))}), "another sampling version");
  check_refused(run_reelmath({"merge", write("short", text.substr(0, 300))}), "short is damaged");
  text.replace(text.find("\"seed\": 1"), 9, "\"seed\": 2");
  check_refused(run_reelmath({"merge", write("edited", text)}), "checksum");
  machine = write("other.json", kSevens);
  check_refused(run_reelmath({"merge", first, part("1/4")}), "another machine");

  const Outcome partial = run_reelmath({"merge", first, "--partial", "--json"});
  CHECK(partial.status == 0);
  CHECK(nlohmann::json::parse(partial.out)["partial"] == true);
  CHECK(nlohmann::json::parse(partial.out)["rounds"] == 3 * 8192);
}

TEST_CASE("made-up parts of 10^15 rounds give the figures worked out by hand") {
  // One round in 8,192 wins 2^46 credits, which takes the sums of the wins past 64 bits and of their squares past 128.
  constexpr std::uint64_t kParts = 100;
  constexpr std::uint64_t kBlocks = 1'250'000'000;
  constexpr std::int64_t kWin = std::int64_t{1} << 46;
  const Game game(read_machine(kSevens, "game"));
  batch::Merger merger;
  for (std::uint64_t index = 0; index < kParts; ++index) {
    batch::SavedRun run{.identity = batch::identity_of(game, 1),
                        .shard = {index, kParts},
                        .rounds = kParts * kBlocks * 8192,
                        .machine_text = kSevens,
                        .stretch = {index * kBlocks * 8192, Tally(game)}};
    Tally& tally = run.stretch.tally;
    tally.rounds = kBlocks * 8192;
    tally.blocks = kBlocks;
    tally.best = {run.stretch.first + 5, Credits(kWin)};
    tally.wins.add(Credits(kWin), kBlocks);
    merger.add(batch::read_saved_run(saved_run_text(run), "part", run.kind), "part");
  }
  const Result result = merger.result();
  CHECK(result.sampling->rounds == 1'024'000'000'000'000);
  CHECK(result.sampling->best_round == 5);
  CHECK(result.rtp.value == kWin / 8192);
  CHECK(result.hit_frequency.value == 1.0 / 8192);
  CHECK(result.std_dev.value == doctest::Approx(kWin * std::sqrt(8191.0) / 8192).epsilon(1e-12));
}

TEST_CASE_FIXTURE(Runs, "a finished run is extended to the bytes of a longer one") {
  for (const char* rounds : {"--rounds=100", "--rounds=20000", "--rounds=20000", "--rounds=32768", "--rounds=70001"}) {
    CHECK(resume({rounds, "--threads=3"}).out == simulate({rounds, "--threads=1"}).out);
  }
  CHECK(contains(resume({"--rounds=70001"}).err, "going on from the 65,536 rounds"));
}

TEST_CASE_FIXTURE(Runs, "a run to a precision stops at the same round with a checkpoint") {
  CHECK(resume({"--precision=0.3%", "--rounds=1100000"}).status == 0);
  const std::string unbroken = simulate({"--precision=0.3%"}).out;
  CHECK(resume({"--precision=0.3%", "--checkpoint-every=0.001"}).out == unbroken);
  CHECK(resume({"--precision=0.3%"}).out == unbroken);
  CHECK(resume({"--precision=0.27%"}).out == simulate({"--precision=0.27%"}).out);
  check_refused(resume({"--precision=0.3%"}), "another precision");
}

TEST_CASE_FIXTURE(Runs, "a checkpoint that is damaged, in use or of another job is left as it is") {
  resume({"--rounds=50000"});
  const std::string good = read_file(saved);
  check_refused(resume({"--rounds=50000", "--seed=2"}), "another seed");
  check_refused(resume({"--rounds=50000", "--shard=1/2"}), "another range");
  check_refused(resume({"--rounds=10000"}), "more rounds");
  {
    const batch::FileLock other(saved);
    check_refused(resume({"--rounds=90000"}), "in use");
  }
  CHECK(read_file(saved) == good);
  write("saved", good.substr(0, 200));
  check_refused(resume({"--rounds=50000"}), "damaged");
  CHECK(read_file(saved) == good.substr(0, 200));
}

TEST_CASE_FIXTURE(Runs, "a checkpoint that cannot be written gives status 3, and the last good one survives") {
  CHECK(simulate({"--checkpoint", path("no/folder")}).status == 3);
  resume({"--rounds=50000"});
  const std::string good = read_file(saved);
  Words limited = command({"--rounds=90000", "--checkpoint", saved});
  limited.insert(limited.begin(), {"prlimit", "--fsize=500"});
  CHECK(run_command(limited).status == 3);
  CHECK(read_file(saved) == good);
}

TEST_CASE_FIXTURE(Runs, "SIGTERM saves the rounds that were played") {
  const Outcome stopped = run_command(command({"--rounds=1e13", "--checkpoint", saved}), {.signal = SIGTERM});
  CHECK(stopped.status == 130);
  const auto rounds = nlohmann::json::parse(stopped.out)["rounds"].get<std::uint64_t>();
  CHECK(batch::read_saved_run(read_file(saved), "", batch::SavedRun::Kind::kCheckpoint).stretch.end() == rounds);
}

TEST_CASE_FIXTURE(Runs, "a run killed at 100 random moments ends with the bytes of an unbroken one") {
  std::mt19937 random(1);
  for (int kill = 0; kill < 100; ++kill) {
    // The delays grow until the program has got to its work, however slowly it starts here.
    const unsigned longest = std::filesystem::exists(saved) ? 30 : 30 + 10 * kill;
    Words doomed = command({"--rounds=1e13", "--kernel=plain", "--checkpoint-every=0", "--checkpoint", saved});
    doomed.insert(doomed.begin(),
                  {"timeout", "--foreground", "--signal=KILL", std::to_string(1 + random() % longest) + "e-3"});
    REQUIRE(run_command(doomed).status == 128 + SIGKILL);
  }
  const auto reached = batch::read_saved_run(read_file(saved), "", batch::SavedRun::Kind::kCheckpoint).stretch.end();
  const std::string rounds = "--rounds=" + std::to_string(reached + 12345);
  CHECK(resume({rounds}).out == simulate({rounds}).out);
}

TEST_CASE_FIXTURE(Runs, "the samples of format 1 are still read") {
  const auto sample = [](const std::string& name) { return source_path("tests/batch/samples/" + name).string(); };
  machine = sample("game.json");
  const std::string whole = simulate({"--rounds=20000"}).out;
  CHECK(run_reelmath({"merge", sample("0.part"), sample("1.part"), "--json"}).out == whole);
  write("saved", read_file(sample("10000.checkpoint")));
  CHECK(resume({"--rounds=20000"}).out == whole);
}

TEST_CASE_FIXTURE(Runs, "the log has every round in order, and its filters keep just those that match") {
  const auto logged = [&](Words flags) {
    flags.insert(flags.end(), {"--rounds=9000", "--log", path("log.jsonl")});
    REQUIRE(simulate(flags).status == 0);
    return split(trimmed(read_file(path("log.jsonl"))), '\n');
  };
  const Words all = logged({"--threads=2"});
  REQUIRE(all.size() == 9000);
  Words large;
  Words free;
  double total = 0;
  for (const std::string& line : all) {
    const auto round = nlohmann::json::parse(line);
    total += round["win"].get<double>();
    if (round["win"] >= 20) large.push_back(line);
    if (round["spins"] > 1) free.push_back(line);
  }
  const auto figures = nlohmann::json::parse(simulate({"--rounds=9000"}).out);
  CHECK(total / 9000 / 2 == doctest::Approx(figures["rtp"].get<double>()));
  CHECK(logged({"--min-win=20"}) == large);
  CHECK(logged({"--mode=free"}) == free);
  CHECK(logged({"--rule=Star x2"}) == free);

  const auto spin = nlohmann::json::parse(run_reelmath({"spin", machine, "--seed=1", "--round=8500", "--json"}).out);
  CHECK(nlohmann::json::parse(all[8500])["stops"] == spin["spins"][0]["stops"]);
  CHECK(run_reelmath({"simulate", machine, "--rounds=1", "--log", "-"}).out.starts_with("index,stops,win,"));
  check_refused(simulate({"--log", path("log.csv"), "--mode=fre"}), "did you mean \"free\"");
}

TEST_CASE_FIXTURE(Runs, "progress as JSON ends with the rounds played") {
  const Words lines = split(trimmed(simulate({"--rounds=5000", "--progress=json"}).err), '\n');
  CHECK(nlohmann::json::parse(lines.back())["done"] == 5000);
  check_refused(simulate({"--progress=xml"}), "takes \"json\"");
  check_refused(simulate({"--shard=2/2"}), "I from 0 to N - 1");
  check_refused(simulate({"--shard=0/2", "--precision=1%"}), "does not go with");
}

}  // namespace
}  // namespace reelmath::testing
