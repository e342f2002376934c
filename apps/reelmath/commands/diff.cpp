#include "audit/variant_changes.hpp"
#include "commands/commands.hpp"
#include "console/console.hpp"
#include "console/job.hpp"
#include "flags/shared_flags.hpp"
#include "report/comparison.hpp"
#include "solve/calculator.hpp"

namespace reelmath::cli {
namespace {

struct DiffFlags {
  Flags& all;
  Text old_file{all, "OLD", takes::machine(), "A machine file, a shipped machine's name, or - for stdin", kRequired};
  Text new_file{all, "NEW", takes::machine(), "The machine to compare it with", kRequired};
  Text old_variant{all, "--old-variant", takes::variant(), "A variant of OLD alone"};
  Text new_variant{all, "--new-variant", takes::variant(), "A variant of NEW alone"};
  Text old_set{all, "--old-set", takes::text("PATH=VALUE"), "As --set, for OLD alone", kRepeats};
  Text new_set{all, "--new-set", takes::text("PATH=VALUE"), "As --set, for NEW alone", kRepeats};
  BudgetFlags budget{all};
  GameFlags game{all};
  Switch json = json_flag(all);
};

Exit run_diff(const DiffFlags& flags) {
  flags.game.variant.excludes(flags.old_variant, flags.new_variant);
  const SimulationOptions fallback = flags.budget.simulation();
  const auto old_variant = (flags.game.variant ? flags.game.variant : flags.old_variant).get();
  const auto new_variant = (flags.game.variant ? flags.game.variant : flags.new_variant).get();
  const Catalogue first = flags.game.open(*flags.old_file);
  const Catalogue second = *flags.old_file == *flags.new_file ? first : flags.game.open(*flags.new_file);
  const Catalogue old_file = first.with_overrides(flags.old_set.values(), old_variant);
  const Catalogue new_file = second.with_overrides(flags.new_set.values(), new_variant);
  const Machine old_machine = old_file.machine(old_variant);
  const Machine new_machine = new_file.machine(new_variant);
  const Game old_game = flags.game.of(old_machine);
  const Game new_game = flags.game.of(new_machine);
  flags.game.note_unused_strategy(!old_machine.declarations.choices.empty() ||
                                  !new_machine.declarations.choices.empty());

  Job job(flags.game.threads.get());
  const Calculator calculator(job.control(), fallback, flags.budget.exact.given());
  const Result before = calculator.figures(old_game);
  const Result after = calculator.figures(new_game);
  if (before.is_exact() && after.is_exact())
    note_unused_simulation({&flags.budget.rounds, &flags.budget.seed}, job.control());
  std::vector<audit::Change> changes = audit::machine_changes(old_machine, new_machine);
  if (!old_machine.variant && !new_machine.variant) {
    for (const audit::Change& change : audit::variant_changes(old_file, new_file)) changes.push_back(change);
  }
  job.clear_progress();
  print(flags.json ? report::comparison_json(changes, before, after)
                   : to_terminal(report::comparison_document(changes, before, after), stdout_style()));
  return Exit::kDone;
}

}  // namespace

Command diff_command() {
  return command_of("diff", "Show what changed between two machines, and its effect",
                    {"diff game.json tuned.json", "diff family.json family.json --old-variant 96 --new-variant 88"},
                    run_diff);
}

}  // namespace reelmath::cli
