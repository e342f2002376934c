#include "commands/tune_flags.hpp"

#include <fmt/format.h>

#include <set>

#include "formats/table/workbook.hpp"
#include "machine/names.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath::cli {
namespace {

using tune::Goal;

/// Each NAME=VALUE that a flag was given.
std::map<std::string, std::string> assignments(const Text& flag) {
  std::map<std::string, std::string> values;
  for (const std::string& typed : flag.values()) {
    const std::size_t equals = typed.rfind('=');
    if (equals == std::string::npos) takes::refuse(flag.name(), "NAME=VALUE", typed);
    if (!values.emplace(typed.substr(0, equals), typed.substr(equals + 1)).second) {
      throw InputError(fmt::format("{} names {} twice", flag.name(), in_quotes(typed.substr(0, equals))));
    }
  }
  return values;
}

int stops_in(const std::string& text, const Flag& flag) {
  const std::optional<std::uint64_t> count = parse_count(text);
  if (count && *count >= 1 && *count <= limits::kStops) return static_cast<int>(*count);
  takes::refuse(flag.name(), "a number of stops from 1", text);
}

std::vector<Goal> side_goals(const TuneFlags& flags, const Machine& machine) {
  std::vector<Goal> goals;
  for (const auto& [flag, kind] : {std::pair(&flags.hit_frequency, audit::FigureKind::kHitFrequency),
                                   std::pair(&flags.std_dev, audit::FigureKind::kStdDev)}) {
    if (const auto range = flag->get()) goals.push_back(tune::parse_goal(kind, *range, flag->name()));
  }
  for (const auto& [flag, kind] : {std::pair(&flags.entry_odds, audit::FigureKind::kEntryOdds),
                                   std::pair(&flags.share, audit::FigureKind::kShare)}) {
    for (const auto& [mode, range] : assignments(*flag)) {
      goals.emplace_back(tune::parse_goal(kind, range, flag->name())).subject.mode =
          machine.modes[mode_named(machine, mode)].name;
    }
  }
  return goals;
}

tune::Freedom chosen_freedom(const TuneFlags& flags, const Machine& machine) {
  tune::Freedom freedom{.locks_all = flags.lock_strips.given(),
                        .free_lengths = flags.free_lengths.given(),
                        .free_layout = flags.free_layout.given()};
  const int reels = std::ranges::max_element(machine.modes, {}, &Mode::reel_count)->reel_count();
  for (const std::string& reel : flags.lock_reel.values())
    freedom.locked_reels.emplace_back(takes::read_count(flags.lock_reel.name(), reel, 1, reels) - 1);
  for (const std::string& name : flags.lock_mode.values()) freedom.locked_modes.push_back(mode_named(machine, name));
  for (const std::string& name : flags.lock_symbol.values()) freedom.locked_symbols.add(symbol_named(machine, name));
  for (const auto& [name, range] : assignments(flags.bound)) {
    const std::size_t dots = range.find("..");
    const std::string least = range.substr(0, dots);
    const std::string most = dots == std::string::npos ? least : range.substr(dots + 2);
    const tune::Freedom::Bound bound{symbol_named(machine, name), dots == 0 ? 1 : stops_in(least, flags.bound),
                                     most.empty() ? INT64_MAX / 2 : stops_in(most, flags.bound)};
    if (bound.least > bound.most) throw InputError("--bound: the range " + in_quotes(range) + " is empty");
    freedom.bounds.push_back(bound);
  }
  return freedom;
}

}  // namespace

std::vector<tune::Brief> chosen_briefs(const TuneFlags& flags, const Json& file, const Machine& machine,
                                       const RunControl& control) {
  if (flags.targets) {
    return tune::read_briefs(load_sheets(*flags.targets, {.encoding = flags.game.encoding.value_or({})}), file,
                             {machine.variant, flags.game.settings()}, control);
  }
  const double tolerance = flags.tolerance.value_or(0);
  const std::vector<std::string> returns = split(*flags.rtp, ',');
  std::vector<tune::Brief> briefs;
  std::set<double> seen;
  for (const std::string& typed : returns) {
    const std::optional<double> rtp = parse_share(typed, kReturnScale);
    if (!rtp || *rtp < 0.1 || *rtp > 10) {
      takes::refuse(flags.rtp.name(), "returns from 10% to 1000%, such as 94%, 94.5 or 0.94", typed);
    }
    if (!seen.insert(*rtp).second) throw InputError("--rtp names " + in_quotes(typed) + " twice");
    std::vector<Goal> goals = side_goals(flags, machine);
    goals.insert(goals.begin(), {{audit::FigureKind::kRtp}, *rtp - tolerance, *rtp + tolerance});
    for (Goal& goal : goals) goal.settings = flags.game.settings();
    briefs.push_back(
        {returns.size() > 1 ? fmt::format("{:.8g}", 100 * *rtp) : machine.variant, machine.variant, goals});
    if (returns.size() > 1 && std::ranges::count(machine.variants, briefs.back().variant) > 0)
      control.note("variant " + briefs.back().variant.value_or("") + " is replaced");
  }
  return briefs;
}

std::uint64_t chosen_seed(const TuneFlags& flags) { return flags.seed.value_or(tune::TuneOptions().seed); }

tune::TuneOptions chosen_tuning(const TuneFlags& flags, const Machine& machine) {
  return {.seed = chosen_seed(flags),
          .rounds = flags.rounds.value_or(tune::TuneOptions().rounds),
          .simulate = flags.simulate.given(),
          .patience = flags.patience.get(),
          .freedom = chosen_freedom(flags, machine),
          .vary = flags.vary.values(),
          .free_odds = flags.free_odds.given()};
}

tune::LayoutRules chosen_layout(const TuneFlags& flags, const Machine& machine) {
  tune::LayoutRules rules;
  for (const auto& [flag, stops] :
       {std::pair(&flags.spacing, &rules.spacing), std::pair(&flags.stack, &rules.stacks)}) {
    for (const auto& [name, value] : assignments(*flag)) (*stops)[symbol_named(machine, name)] = stops_in(value, *flag);
  }
  return rules;
}

}  // namespace reelmath::cli
