#include "formats/shipped_machines.hpp"
#include "stake/publishing.hpp"

namespace reelmath::testing {
namespace {

/// A pays 1 in 4 spins, and B in 1 of 8. S, in 1 of 8, gives two spins that each return 0.8.
/// So a round returns 0.25 + 0.5 + 0.2 = 0.95, and wins in 3/8 + 1/8 × (1 - (5/8)²) = 231/512.
constexpr const char* kEighths = R"({"format": 1, "name": "Eighths", "bet": 10,
  "symbols": {"A": {}, "B": {}, "S": {}, "X": {}}, "reels": [[["A", 2], "B", "S", ["X", 4]]],
  "pays": [{"pattern": ["A"], "pay": 10}, {"pattern": ["B"], "pay": 40},
           {"scatter": "S", "award": {"1": {"mode": "free", "spins": 2}}}],
  "modes": {"free": {"pays": [{"pattern": ["A"], "pay": 12}, {"pattern": ["B"], "pay": 40}]}}})";

/// Half of all spins pay 1.8 bets, and one in a billion pays 50,000,000, which is 5 points of RTP.
constexpr const char* kNeedle = R"({"format": 1, "name": "Needle", "symbols": {"A": {}, "J": {}, "X": {}},
  "reels": [["J", ["A", 500], ["X", 499]], ["J", ["X", 999]], ["J", ["X", 999]]],
  "pays": [{"pattern": ["A", "*", "*"], "pay": 1.8}, {"pattern": ["J", "J", "J"], "pay": 50000000}]})";

constexpr const char* kShortRun = "--rounds 200 --search 10k";

doctest::Approx just(double value) { return doctest::Approx(value).scale(0).epsilon(1e-7); }

}  // namespace

TEST_CASE("a table of a few books has the machine's RTP, hit frequency, feature odds and max win") {
  const Publication eighths(kEighths, kShortRun);
  CHECK(eighths.outcome.status == 0);
  CHECK(eighths.mean() == just(0.95));
  CHECK(eighths.chance_of(0) == just(1 - 231.0 / 512));
  CHECK(eighths.chance_of(800) == just(1.0 / 512));
  const std::vector<Publication::Row> table = eighths.table();
  const std::vector<Json> books = eighths.books();
  REQUIRE(table.size() == 200);
  REQUIRE(books.size() == 200);
  double feature = 0;
  for (std::size_t i = 0; i < books.size(); ++i) {
    CHECK(number_at(books[i], "id") == i + 1);
    CHECK(number_at(books[i], "payoutMultiplier") == table[i].payout);
    feature += books[i].find("criteria")->text() == "freegame" ? table[i].chance : 0;
  }
  CHECK(feature == doctest::Approx(0.125).scale(0).epsilon(1e-4));
}

TEST_CASE("threads change no byte") {
  const Publication one(kEighths, "--rounds 600 --search 60k --threads 1");
  const Publication three(kEighths, "--rounds 600 --search 60k --threads 3");
  for (const char* file : {"lookUpTable_base_0.csv", "books_base.jsonl.zst"})
    CHECK(read_file(one.path(file)) == read_file(three.path(file)));
}

TEST_CASE("wins that are no tenths of the bet are refused, or rounded at no cost to the RTP") {
  const std::string machine = patched(kEighths, R"({"bet": 10.3})");
  const Publication refused(machine, kShortRun);
  CHECK(refused.outcome.status == 2);
  CHECK(contains(refused.outcome.err, "--rounding"));
  CHECK_FALSE(std::filesystem::exists(refused.path("")));
  for (const auto& [rounding, payout] : {std::pair(" --rounding down", 90), {" --rounding nearest", 100}}) {
    const Publication rounded(machine, kShortRun + std::string(rounding));
    CHECK(rounded.mean() == just(9.5 / 10.3));
    CHECK(rounded.chance_of(0) == just(1 - 231.0 / 512));
    CHECK(rounded.chance_of(payout) == doctest::Approx(0.25).scale(0).epsilon(0.05));
  }
}

TEST_CASE("the hit frequency gives way where rounding leaves no other means to the RTP") {
  const Publication toss(R"({"format": 1, "name": "Toss", "symbols": {"A": {}, "B": {}}, "reels": [["A", "B"]],
                             "pays": [{"pattern": ["A"], "pay": 1.89}]})",
                         "--rounds 2 --search 1 --rounding down");
  CHECK(toss.chance_of(180) == just(0.945 / 1.8));
}

TEST_CASE("a round without a win gets a book even where it is rare") {
  const Publication sure(R"({"format": 1, "name": "Sure", "symbols": {"A": {}, "B": {}, "X": {}},
      "reels": [[["A", 49999], ["B", 50000], "X"]],
      "pays": [{"pattern": ["A"], "pay": 0.9}, {"pattern": ["B"], "pay": 1}]})",
                         "--rounds 50 --search 500k");
  CHECK(sure.chance_of(0) == doctest::Approx(1e-5).scale(0).epsilon(1e-4));
}

TEST_CASE("a win that no search finds is constructed, at its own odds, and can be replayed") {
  const Publication needle(kNeedle, kShortRun);
  CHECK(needle.mean() == just(0.95));
  CHECK(needle.chance_of(5'000'000'000) == just(1e-9));
  CHECK(number_at(needle.replay(needle.books().back()), "win") == 50'000'000);
  CHECK(needle.outcome.status == 1);
  CHECK(contains(needle.outcome.out, "1 in 1,000,000,000  NOT MET"));
}

TEST_CASE("a feature that no search finds is entered by construction, and then played fairly") {
  const Publication rare(patched(kNeedle, R"({"pays": [{"pattern": ["A", "*", "*"], "pay": 1.8},
      {"pattern": ["J", "J", "J"], "award": {"mode": "free", "spins": 2}}],
      "modes": {"free": {"reels": [["A", "X"], ["X"], ["X"]], "pays": [{"pattern": ["A", "*", "*"], "pay": 1000000}]}}})"),
                         "--rounds 800 --search 10k");
  CHECK(rare.mean() == just(0.901));
  CHECK(rare.chance_of(100'000'000) == doctest::Approx(0.5e-9).scale(0).epsilon(0.01));
  CHECK(rare.chance_of(200'000'000) == doctest::Approx(0.25e-9).scale(0).epsilon(0.01));
  const std::vector<Publication::Row> table = rare.table();
  const auto one_win = std::ranges::count(table, 100'000'000, &Publication::Row::payout);
  CHECK((one_win > 70 && one_win < 130));
}

TEST_CASE("a max win must be won often enough, which a flag can see to") {
  const std::string capped = patched(kNeedle, R"({"max_win": 5000})");
  CHECK(Publication(capped, kShortRun).outcome.status == 1);
  const Publication raised(capped, kShortRun + std::string(" --max-win-odds 10M"));
  CHECK(raised.outcome.status == 0);
  CHECK(raised.chance_of(500'000) == just(1e-7));
  CHECK(raised.mean() == just(0.900005));
  const Publication out_of_reach(patched(kEighths, R"({"max_win": 9})"), kShortRun);
  CHECK(out_of_reach.outcome.status == 1);
  CHECK(contains(out_of_reach.outcome.out, "no round that wins 9 times the bet was found"));
}

TEST_CASE("each bet is a mode, whose RTP must be in range and near the base's") {
  const auto with_cost = [](const std::string& cost) {
    return patched(kEighths, R"({"bets": {"a/b": {"mode": "free", "spins": 2, "cost": )" + cost + "}}}");
  };
  const Publication near(with_cost("1.69"), kShortRun);  // 94.67%
  CHECK(near.outcome.status == 0);
  CHECK(near.mean("a_b") == just(1.6));
  CHECK(contains(
      read_file(near.path("index.json")),
      R"({"name": "a_b", "cost": 1.69, "events": "books_a_b.jsonl.zst", "weights": "lookUpTable_a_b_0.csv"})"));
  const Publication far(with_cost("1.7"), kShortRun);
  CHECK(far.outcome.status == 1);
  CHECK(contains(far.outcome.out, "-0.882 points"));
  CHECK(Publication(patched(kEighths, R"({"bet": 20})"), kShortRun).outcome.status == 1);
  CHECK(Publication(patched(kEighths, R"({"bet": 5})"), kShortRun).outcome.status == 1);
}

TEST_CASE("a table does not pass on an estimate that leaves the machine's RTP in doubt") {
  // The game returns about 96% with a standard deviation of several bets, so 40,000 rounds leave it points in doubt.
  const Publication rough(read_machine_file("cluster-7x7"),
                          "--set max_win=null --rounds 20 --search 40k --rounding nearest");
  CHECK(rough.outcome.status == 1);
  CHECK(contains(rough.outcome.out, "UNDECIDED"));
}

TEST_CASE("a machine that pays nothing is refused") {
  const Publication idle(patched(kEighths, R"({"pays": [], "modes": null})"), kShortRun);
  CHECK(idle.outcome.status == 2);
  CHECK(contains(idle.outcome.err, "pays nothing"));
}

}  // namespace reelmath::testing
