#pragma once

#include <span>

#include "flags.hpp"

namespace reelmath::cli {

enum class Exit { kDone = 0, kNotMet = 1, kBadInput = 2, kWriteFailed = 3, kInterrupted = 130 };

struct Command {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;  // each is what follows "reelmath "
  std::vector<Flag> flags;
  Exit (*run)(const Flags&) = nullptr;

  /// The command with a group of flags that it shares with others.
  Command with(const std::vector<Flag>& group) && {
    flags.insert(flags.end(), group.begin(), group.end());
    return std::move(*this);
  }
};

/// "--rounds, --spins N".
std::string heading_of(const Flag& flag);
/// "bankroll MACHINE... --credits N [flags]".
std::string synopsis_of(const Command& command);

/// Reads a command's arguments. Gives nothing where they ask for help, which it prints.
std::optional<Flags> parse_flags(const Command& command, std::span<const std::string> arguments);

Command analyze_command();
Command simulate_command();
Command spin_command();
Command check_command();
Command diff_command();
Command import_command();
Command export_command();
Command new_command();
Command play_command();
Command merge_command();
Command batch_command();
Command tune_command();
Command bankroll_command();

}  // namespace reelmath::cli
