#include "tune/brief.hpp"

#include <fmt/format.h>

#include "formats/machine_edits.hpp"
#include "formats/machine_writer.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath::tune {
namespace {

/// Why no game could meet the goal together with the earlier ones, or nothing.
std::string flaw_of(const Goal& goal, const std::vector<Goal>& earlier) {
  using enum audit::FigureKind;
  const audit::FigureKind kind = goal.subject.figure;
  const bool is_return = kind == kRtp || kind == kReturn;
  if ((is_return && goal.low > 10) || ((kind == kHitFrequency || kind == kShare) && goal.low > 1))
    return "is out of all reach; a percentage needs its % sign";
  if (goal.subject.is_odds() && goal.high < 1) return "is under 1, and this figure is the N of \"1 in N\"";
  if (goal.is_rtp() && goal.low == goal.high) return "leaves no room; give a range, such as 95.99%..96.01%";
  for (const Goal& other : earlier) {
    if (other.name() == goal.name() && other.settings == goal.settings &&
        (other.low > goal.high || other.high < goal.low))
      return "contradicts an earlier row";
  }
  return "";
}

}  // namespace

std::vector<Brief> read_briefs(const std::vector<Sheet>& sheets, Json file, const GameChoice& defaults,
                               const RunControl& control) {
  const Machine machine = read_machine(tidy_machine_text(file), "the machine");
  for (const std::string& name : audit::missing_variants(sheets, machine))
    put_version(file, name, version_of(file, {}));
  FigureCache cache({tidy_machine_text(std::move(file)), "the machine"}, Calculator(control));
  std::vector<std::string> warnings;
  const std::vector<audit::Claim> claims = audit::read_claims(sheets, cache, defaults, warnings);
  for (const std::string& warning : warnings) control.note(warning);

  std::vector<Brief> briefs(1);
  for (const audit::Claim& claim : claims) {
    const std::optional<std::string>& variant = claim.choice.variant;
    if (std::ranges::count(briefs, variant, &Brief::variant) == 0) briefs.push_back({variant, variant});
    std::vector<Goal>& goals = std::ranges::find(briefs, variant, &Brief::variant)->goals;
    const Goal goal{claim.subject, claim.allowed().low, claim.allowed().high, claim.choice.settings};
    if (const std::string flaw = flaw_of(goal, goals); !flaw.empty()) {
      throw InputError(
          fmt::format("{}: row {}: the target {} {}", sheets.front().file, claim.row, in_quotes(claim.text), flaw));
    }
    goals.push_back(goal);
  }
  if (briefs.front().goals.empty()) briefs.erase(briefs.begin());
  return briefs;
}

}  // namespace reelmath::tune
