#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>

#include "common/paths.hpp"
#include "formats/machine_reader.hpp"
#include "simulate/simulate.hpp"
#include "solve/best_play.hpp"

namespace reelmath {
namespace {

/// A fixed benchmark of three blocks for each machine.
constexpr std::uint64_t kSignedRounds = 20'000;
constexpr std::uint64_t kSignedSeed = 2026;

/// What the plain evaluator gives. Users' seeds depend on these rounds, so a change that alters one is wrong, unless it
/// corrects a wrong win.
constexpr std::array<std::pair<std::string_view, std::string_view>, 18> kSignatures{{
    {"tests/simulate/every-choice.json", "185397.00 won in 11629 rounds, most in round 17230"},
    {"machines/anywhere-6x5.json", "400580.00 won in 5880 rounds, most in round 8098"},
    {"machines/bombs.json", "432277.00 won in 5880 rounds, most in round 7899"},
    {"machines/cluster-7x7.json", "392573.00 won in 10647 rounds, most in round 15760"},
    {"machines/expanding-wheel.json", "178612.00 won in 5322 rounds, most in round 8331"},
    {"machines/fruit-nine.json", "167065.00 won in 7753 rounds, most in round 13378"},
    {"machines/hold-and-spin.json", "331928.00 won in 8353 rounds, most in round 15142"},
    {"machines/red-white-blue.json", "18831.00 won in 3483 rounds, most in round 7573"},
    {"machines/sticky-wilds.json", "394489.00 won in 7168 rounds, most in round 9698"},
    {"machines/video-twenty.json", "376029.00 won in 9496 rounds, most in round 5097"},
    {"machines/ways-117649.json", "365849.00 won in 6946 rounds, most in round 3968"},
    {"machines/ways-243.json", "477401.00 won in 8786 rounds, most in round 2328"},
    {"machines/carried-pot.json", "192675.00 won in 7549 rounds, most in round 17126"},
    {"machines/collector.json", "188297.00 won in 6759 rounds, most in round 8354"},
    {"machines/pick-game.json", "202535.00 won in 7712 rounds, most in round 6369"},
    {"machines/position-multipliers.json", "377385.00 won in 8674 rounds, most in round 19691"},
    {"machines/top-reel.json", "376491.00 won in 13165 rounds, most in round 12235"},
    {"machines/walking-wilds.json", "196216.00 won in 7609 rounds, most in round 2218"},
}};

std::string signature_of(const Result& result) {
  return fmt::format("{:.2f} won in {} rounds, most in round {}",
                     result.rtp.value * result.cost.to_double() * kSignedRounds,
                     std::llround(result.hit_frequency.value * kSignedRounds), result.sampling->best_round);
}

}  // namespace

TEST_CASE("the fixed benchmark keeps its signature on every kernel") {
  for (const auto& entry : kSignatures) {
    const Game game = playable_game(load_machine(testing::source_path(entry.first)));
    for (const std::string& kernel : kernel_names()) {
      // The others are held to the plain evaluator elsewhere, and it is slow.
      if (kernel == "plain" && &entry != &kSignatures.front()) continue;
      INFO(entry.first, " on ", kernel);
      const RunControl control{.on_note = [](std::string_view note) { FAIL_CHECK(note); }};
      CHECK(signature_of(simulate(game, {.rounds = kSignedRounds, .seed = kSignedSeed, .kernel = kernel}, control)) ==
            entry.second);
    }
  }
}

}  // namespace reelmath
