#include "audit/calculator.hpp"
#include "audit/variant_changes.hpp"
#include "command.hpp"
#include "console.hpp"
#include "game_flags.hpp"
#include "job.hpp"
#include "report/comparison.hpp"

namespace reelmath::cli {
namespace {

Exit run_diff(const Flags& flags) {
  flags.excludes("--variant", {"--old-variant", "--new-variant"});
  flags.excludes("--exact", {"--rounds", "--seed"});
  const audit::Catalogue old_file = open_machine(flags, "OLD");
  const audit::Catalogue new_file = flags.text("OLD") == flags.text("NEW") ? old_file : open_machine(flags, "NEW");
  const bool shared_variant = flags.has("--variant");
  const Machine old_machine = old_file.machine(flags.text(shared_variant ? "--variant" : "--old-variant"));
  const Machine new_machine = new_file.machine(flags.text(shared_variant ? "--variant" : "--new-variant"));
  const Game old_game(old_machine, chosen_settings(flags));
  const Game new_game(new_machine, chosen_settings(flags));

  Job job(flags);
  const audit::Calculator calculator(job.control(), chosen_simulation(flags), flags.has("--exact"));
  const Result before = calculator.figures(old_game);
  const Result after = calculator.figures(new_game);
  if (before.is_exact() && after.is_exact()) note_unused_simulation(flags, {"--rounds", "--seed"}, job.control());
  std::vector<audit::Change> changes = audit::machine_changes(old_machine, new_machine);
  if (!old_machine.variant && !new_machine.variant) {
    for (const audit::Change& change : audit::variant_changes(old_file, new_file)) changes.push_back(change);
  }
  job.clear_progress();
  print(flags.has("--json") ? report::comparison_json(changes, before, after)
                            : report::to_terminal(report::comparison_document(changes, before, after), stdout_style()));
  return Exit::kDone;
}

}  // namespace

Command diff_command() {
  return Command{"diff",
                 "Show what changed between two machines, and its effect",
                 {"diff game.json tuned.json", "diff family.json family.json --old-variant 96 --new-variant 88"},
                 {{"OLD", "", "A machine file, a shipped machine's name, or - for stdin", true},
                  {"NEW", "", "The machine to compare it with", true},
                  {"--old-variant", "NAME", "A variant of OLD alone"},
                  {"--new-variant", "NAME", "A variant of NEW alone"}},
                 run_diff}
      .with(budget_flags())
      .with(game_flags());
}

}  // namespace reelmath::cli
