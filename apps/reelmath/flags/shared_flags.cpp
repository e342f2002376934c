#include "flags/shared_flags.hpp"

#include "audit/legal_limits.hpp"
#include "console/console.hpp"
#include "solve/best_play.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace reelmath::cli {

Text machine_argument(Flags& all) {
  return {all, "MACHINE", takes::machine(), "A machine file, a shipped machine's name, or - for stdin", kRequired};
}

Text jurisdiction_flag(Flags& all) {
  std::vector<std::string> names = audit::profile_names();
  names.emplace_back("all");
  return {all, "--jurisdiction", takes::input(joined(names, "|") + "|FILE", names),
          "Legal limits for check to test; may be repeated", kRepeats};
}

Text progress_flag(Flags& all) {
  return {all, "--progress", takes::word({"json"}), "Write progress to stderr as JSON lines"};
}

Option<Encoding> encoding_flag(Flags& all) {
  const auto read = [](const std::string& /*flag*/, const std::string& typed) { return Encoding(typed); };
  return {all, "--encoding", {{"NAME"}, read}, "Of text that is not UTF-8, such as windows-1252 or gbk"};
}

Option<int> threads_flag(Flags& all, std::string help) {
  return {all, "--threads", takes::count<int>("N", 1, kMostThreads), std::move(help)};
}

Text set_flag(Flags& all) {
  return {all, "--set", takes::text("PATH=VALUE"), "Change one value of the machine, such as modes.free.multiplier=2",
          kRepeats};
}

std::string text_as_set(std::string machine, const std::string& name, const Text& set) {
  const Catalogue changed = Catalogue(std::move(machine), name).with_overrides(set.values(), {});
  if (set) changed.machine();
  return changed.text();
}

Switch json_flag(Flags& all) { return {all, "--json", "Print one JSON object"}; }

Catalogue GameFlags::open(const std::string& path) const {
  return Catalogue::open(path, encoding.value_or({})).with_overrides(set.values(), variant.get());
}

Game GameFlags::of(const Catalogue& catalogue) const {
  Game game = of(catalogue.machine(variant.get()));
  note_unused_strategy(game.machine());
  return game;
}

Game GameFlags::of(Machine machine) const { return playable_game(std::move(machine), settings()); }

void GameFlags::note_unused_strategy(bool has_choices) const {
  if (choose && !has_choices) print_note("the player has no choices to make, so --choose changes nothing");
}

SimulationOptions BudgetFlags::simulation() const {
  exact.excludes(rounds, seed);
  return chosen_simulation(rounds, seed);
}

Outputs OutputFlags::outputs(const Option<Encoding>& encoding) const {
  Outputs known(overwrite.given(), encoding.value_or({}));
  for (const Flag* flag : all) {
    if (!flag->form().is_input) continue;
    for (const std::string& path : flag->typed()) known.add_input(path);
  }
  return known;
}

SimulationOptions chosen_simulation(const Count& rounds, const Count& seed) {
  const SimulationOptions defaults;
  return {rounds.value_or(defaults.rounds), seed.value_or(defaults.seed)};
}

void note_unused_simulation(std::initializer_list<const Flag*> flags, const RunControl& control) {
  std::vector<std::string> names;
  for (const Flag* flag : flags) {
    if (flag->given()) names.push_back(flag->name());
  }
  if (names.empty()) return;
  control.note("the figures are exact, so " + joined(names, " and ") + (names.size() > 1 ? " were" : " was") +
               " not needed");
}

}  // namespace reelmath::cli
