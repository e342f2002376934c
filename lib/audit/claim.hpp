#pragma once

#include <array>

#include "audit/printed_number.hpp"
#include "solve/figure_cache.hpp"
#include "stats/verdict.hpp"

namespace reelmath::audit {

/// Those before kPay are about a round or a mode, and the rest about a rule.
enum class FigureKind {
  kCycle,
  kRtp,
  kHitFrequency,
  kStdDev,
  kEntryOdds,
  kShare,
  kMaxWinOdds,
  kPay,
  kHits,
  kProbability,
  kOneIn,
  kReturn
};
constexpr std::array<std::string_view, 12> kFigureNames{"cycle",      "rtp",         "hit_frequency", "std_dev",
                                                        "entry_odds", "share",       "max_win_odds",  "pay",
                                                        "hits",       "probability", "one_in",        "return"};

/// What a claim is about. It goes by names, so that it can be put to other games too.
struct Subject {
  FigureKind figure = FigureKind::kRtp;
  std::optional<std::string> mode;  // none: the whole round, or for a rule the base mode
  std::string rule;
  std::optional<int> count;  // none: all of the rule's counts
  std::string entry;         // in place of a count: an entry of the pay table, such as "12+"

  bool is_about_rule() const { return figure >= FigureKind::kPay; }
  /// Whether the figure is the N of "1 in N".
  bool is_odds() const {
    return figure == FigureKind::kOneIn || figure == FigureKind::kEntryOdds || figure == FigureKind::kMaxWinOdds;
  }
  std::string_view figure_name() const { return kFigureNames.at(static_cast<std::size_t>(figure)); }
  /// "Steak x5".
  std::string rule_name() const {
    return count || !entry.empty() ? rule + " x" + (count ? std::to_string(*count) : entry) : rule;
  }
  bool covers(const RuleRow& row) const {
    return row.mode == mode.value_or("base") && row.name == rule && (!count || row.count == count) &&
           (entry.empty() || row.entry == entry);
  }
};

/// One row of a claims file.
struct Claim {
  int row = 0;  // counted from 1, as a spreadsheet does
  Subject subject;
  GameChoice choice;
  std::string text;               // the value as it was typed
  PrintedNumber value;            // of a range, an end that is given
  std::optional<Interval> range;  // in the form of `value`

  /// A figure in the form of the claim's value: times 100 for a percentage, or inverted for "1 in".
  Estimate as_printed(const Estimate& figure) const;
  /// Whether a figure, in that form, lies in the claim's range or rounds to its value.
  Verdict agrees_with(const Estimate& printed) const;
  /// The figures that agree, no longer in that form.
  Interval allowed() const;
};

/// Reads a CSV or XLSX claims file about the cache's machine. `defaults` fills the empty cells.
/// Throws InputError with the faults of every row.
std::vector<Claim> read_claims(const std::vector<Sheet>& sheets, FigureCache& cache, const GameChoice& defaults,
                               std::vector<std::string>& warnings);

/// The cells of the `variant` column that name none of the machine's, each once.
std::vector<std::string> missing_variants(const std::vector<Sheet>& sheets, const Machine& machine);

/// A mode's share of the return before any cap.
Figure share_of_return(const Result& result, const ModeRow& mode);

/// Gives the figures of one spin of a mode.
using SpinFigures = std::function<Result(const Mode&)>;

/// A subject's true figure. None where the game has none, such as the cycle of a game with several reel sets.
std::optional<Estimate> figure_of(const Subject& subject, const Game& game, const Result& result,
                                  const SpinFigures& spin_figures);

struct CheckedClaim {
  Claim claim;
  std::optional<Estimate> actual;
  std::string actual_text;  // in the claim's form, with a few more digits
  Verdict ok;
  std::string hint;  // the likely cause of a wrong claim, where one is found, or why it is undecided
};

CheckedClaim check_claim(const Claim& claim, FigureCache& cache);

/// Recomputes a wrong claim's figure under each common mistake, and names the first that gives it. Empty for none.
std::string likely_cause(const Claim& claim, const Estimate& actual, FigureCache& cache);

}  // namespace reelmath::audit
