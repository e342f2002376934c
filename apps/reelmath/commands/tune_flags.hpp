#pragma once

#include "flags/shared_flags.hpp"
#include "tune/brief.hpp"
#include "tune/goals.hpp"
#include "tune/layout.hpp"
#include "tune/tune.hpp"

/// The flags of `tune`, and what they ask for.
namespace reelmath::cli {

/// A tolerance is in points, with or without its % sign.
constexpr ShareScale kToleranceScale{0, 0};

struct TuneFlags {
  Flags& all;
  Text machine = machine_argument(all);
  Text output{all, "--output,-o", takes::output(), "Where the tuned machine goes (default: stdout)"};
  OutputFlags files{all};
  Text targets{all, "--targets", takes::input(), "Meet every row of a table of claims, in every variant and bet"};
  Text vary{all, "--vary", takes::text("PATH[=A..B]"), "Also move this number, or the weights of this draw", kRepeats};
  Text rtp{all, "--rtp", takes::text("P[,P...]"), "The return to reach; several give a variant for each"};
  Option<double> tolerance{all, "--tolerance", takes::percentage(kToleranceScale, 1e-9, 0.1),
                           "Points of RTP on each side of it (default: 0.005%; more if simulated)"};
  Text hit_frequency{all, "--hit-frequency", takes::text("A..B"), "A range for the hit frequency, such as 25%..30%"};
  Text std_dev{all, "--std-dev", takes::text("A..B"), "A range for the standard deviation"};
  Text entry_odds{all, "--entry-odds", takes::mode("MODE=A..B"), "A range for the N of 1 in N, such as free=80..120",
                  kRepeats};
  Text share{all, "--share", takes::mode("MODE=A..B"), "A range for a mode's share of the return", kRepeats};
  Text lock_reel{all, "--lock-reel", takes::text("N"), "Leave this reel, from 1, as it is; each lock may be repeated",
                 kRepeats};
  Text lock_mode{all, "--lock-mode", takes::mode(), "Leave the reels that this mode uses", kRepeats};
  Switch lock_strips{all, "--lock-strips", "Leave all reels, and move only what --vary names"};
  Text lock_symbol{all, "--lock-symbol", takes::symbol(), "Leave this symbol's counts", kRepeats};
  Text bound{all, "--bound", takes::symbol("SYMBOL=A..B"), "Keep a symbol's count on each strip in a range", kRepeats};
  Switch free_lengths{all, "--free-lengths", "Let strips grow and shrink"};
  Switch free_layout{all, "--free-layout", "Let stacks and the spacing of scatters change"};
  Switch free_odds{all, "--free-odds", "Let the odds of features move by more than 5%"};
  Switch free_pays{all, "--free-pays", "Scale the pays towards the return first"};
  Text counts{all, "--counts", takes::input(), "First lay out strips from a table of symbol counts"};
  Text spacing{all, "--spacing", takes::symbol("SYMBOL=N"), "With --counts: keep its stops at least N apart", kRepeats};
  Text stack{all, "--stack", takes::symbol("SYMBOL=N"), "With --counts: put it in stacks of N", kRepeats};
  Count seed{all, "--seed", takes::seed(), "Equal seeds give equal results (default: 1)"};
  Count patience{all, "--patience", takes::count("N", 1, 1'000'000'000),
                 "Give up after N designs without a gain (default: 2,000)"};
  Switch simulate{all, "--simulate", "Simulate even where exact figures can be had"};
  Count rounds{all, "--rounds,--spins", takes::count("N", 10'000, kMostRounds / 100),
               "Rounds for each simulated design (default: 1M)"};
  Text progress = progress_flag(all);
  GameFlags game{all};
  Switch json = json_flag(all);
};

/// Those of --targets, or one for each value of --rtp.
std::vector<tune::Brief> chosen_briefs(const TuneFlags& flags, const Json& file, const Machine& machine,
                                       const RunControl& control);
std::uint64_t chosen_seed(const TuneFlags& flags);
tune::TuneOptions chosen_tuning(const TuneFlags& flags, const Machine& machine);
tune::LayoutRules chosen_layout(const TuneFlags& flags, const Machine& machine);

}  // namespace reelmath::cli
