#include <fmt/core.h>

#include <algorithm>

#include "command.hpp"
#include "completion.hpp"
#include "console.hpp"
#include "formats/shipped_machines.hpp"
#include "job.hpp"
#include "manual.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "version.hpp"

namespace reelmath::cli {
namespace {

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  commands.push_back(analyze_command());
  commands.push_back(simulate_command());
  commands.push_back(spin_command());
  commands.push_back(check_command());
  commands.push_back(diff_command());
  commands.push_back(import_command());
  commands.push_back(export_command());
  commands.push_back(new_command());
  commands.push_back(play_command());
  commands.push_back(merge_command());
  commands.push_back(batch_command());
  commands.push_back(tune_command());
  commands.push_back(bankroll_command());
  return commands;
}

std::string overview(const std::vector<Command>& commands) {
  std::string text = "reelmath: the mathematics of slot machines\n\nUsage: reelmath COMMAND [flags]\n\n";
  for (const Command& command : commands) text += fmt::format("  {:10} {}\n", command.name, command.summary);
  text += "\nThese machines are built in, and work by name:";
  const std::span<const ShippedMachine> machines = shipped_machines();
  for (std::size_t i = 0; i < machines.size(); ++i)
    text += fmt::format("{}{}", i % 6 == 0 ? "\n  " : "  ", machines[i].name);
  return text + "\n\nStart with:  reelmath " + commands.front().examples.front() +
         "\nYour own:    reelmath new lines -o game.json\nLearn more:  reelmath COMMAND --help\n";
}

/// The answer to a flag that takes the place of a command.
std::optional<std::string> about_the_program(const std::vector<Command>& commands,
                                             std::span<const std::string> arguments) {
  const std::string& name = arguments.front();
  if (name == "--help" || name == "-h" || name == "help") return overview(commands);
  if (name == "--version") return version_text();
  if (name == "--manual") return manual_page(commands);
  if (name == "--complete") return completions(commands, arguments.subspan(1));
  return std::nullopt;
}

Exit dispatch(std::vector<std::string> arguments) {
  const std::vector<Command> commands = all_commands();
  if (arguments.empty()) {
    print_to_stderr(overview(commands));
    return Exit::kBadInput;
  }
  if (arguments.size() > 1 && arguments[0] == "help") arguments = {arguments[1], "--help"};
  const std::string& name = arguments[0];
  if (const auto text = about_the_program(commands, arguments)) {
    print(*text);
    return Exit::kDone;
  }

  std::vector<std::string> names;
  for (const Command& command : commands) {
    names.push_back(command.name);
    if (command.name != name) continue;
    const std::optional<Flags> flags = parse_flags(command, std::span(arguments).subspan(1));
    return flags ? command.run(*flags) : Exit::kDone;
  }
  throw InputError(fmt::format("there is no command {}{}\nThe commands are {}.", in_quotes(name),
                               did_you_mean(name, names), joined(names)));
}

Exit run_program(std::span<char*> arguments) {
  try {
    handle_signals();
    return dispatch({arguments.begin(), arguments.end()});
  } catch (const Interrupted&) {
    print_to_stderr("Interrupted.\n");
    return Exit::kInterrupted;
  } catch (const WriteError& error) {
    print_error(error.what());
    return Exit::kWriteFailed;
  } catch (const std::bad_alloc&) {
    print_error("out of memory");
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return Exit::kBadInput;
}

}  // namespace
}  // namespace reelmath::cli

int main(int argc, char** argv) {
  return static_cast<int>(reelmath::cli::run_program(std::span(argv, argc).subspan(std::min(argc, 1))));
}
