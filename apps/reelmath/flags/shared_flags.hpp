#pragma once

#include "files/outputs.hpp"
#include "flags/value_types.hpp"
#include "formats/catalogue.hpp"
#include "simulate/simulate.hpp"

namespace reelmath::cli {

// Flags that mean the same in several commands.
Text machine_argument(Flags& all);
Text jurisdiction_flag(Flags& all);
Text progress_flag(Flags& all);
Option<Encoding> encoding_flag(Flags& all);
Option<int> threads_flag(Flags& all, std::string help = "Threads to use (default: all cores)");
Switch json_flag(Flags& all);
Text set_flag(Flags& all);

/// For a command that makes a machine: its text with the values of --set. Throws InputError if that is no valid
/// machine.
std::string text_as_set(std::string machine, const std::string& name, const Text& set);

/// The flags that make a game of a machine file.
struct GameFlags {
  Flags& all;
  Usage variant_usage;
  Option<int> lines{all, "--lines", takes::count<int>("N", 1, limits::kLines), "Play the first N lines (default: all)"};
  Option<int> coins{all, "--coins", takes::count<int>("K", 1, limits::kCoins), "Play K coins (default: 1)"};
  Text variant{all, "--variant", takes::variant(), "Use one of the file's variants", variant_usage};
  Text bet{all, "--bet", takes::bet(), "Start each round with one of the file's bets"};
  Text choose{all, "--choose", takes::strategy(),
              "Answer choices by best (default), worst, first, random or Name=Option", kRepeats};
  Text set = set_flag(all);
  Option<Encoding> encoding = encoding_flag(all);
  Option<int> threads = threads_flag(all);

  Settings settings() const { return {lines.get(), coins.value_or(1), bet.get(), choose.values()}; }
  /// The file with the values of --set.
  Catalogue open(const std::string& path) const;
  /// The game that the flags choose, ready for any engine.
  Game of(const Catalogue& catalogue) const;
  /// The same for a command with several machines, which then calls `note_unused_strategy` once.
  Game of(Machine machine) const;
  /// Says so if a strategy was given in vain.
  void note_unused_strategy(bool has_choices) const;
  void note_unused_strategy(const Machine& machine) const {
    note_unused_strategy(!machine.declarations.choices.empty());
  }
};

/// For a command that simulates only where exact work would pass the budget.
struct BudgetFlags {
  Flags& all;
  Switch exact{all, "--exact", "Go on past the budget of work, and never simulate"};
  Count rounds{all, "--rounds,--spins", takes::rounds(), "Rounds to simulate past the budget (default: 10M)"};
  Count seed{all, "--seed", takes::seed(), "The seed of that simulation (default: 1)"};

  SimulationOptions simulation() const;
};

/// For every command that writes a file.
struct OutputFlags {
  Flags& all;
  Switch overwrite{all, "--overwrite", "Let an output replace a file of another kind"};

  /// Outputs that know the inputs which the command's flags name.
  Outputs outputs(const Option<Encoding>& encoding) const;
};

SimulationOptions chosen_simulation(const Count& rounds, const Count& seed);

/// For a run in which nothing was simulated: names those of the flags that were given in vain.
void note_unused_simulation(std::initializer_list<const Flag*> flags, const RunControl& control);

}  // namespace reelmath::cli
