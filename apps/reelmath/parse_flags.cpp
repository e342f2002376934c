#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "command.hpp"
#include "console.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath::cli {
namespace {

constexpr std::size_t kHeadingWidth = 24;

std::string key_of(const Flag& flag) { return split(flag.names, ',').front(); }

void declare(CLI::App& app, const Flag& flag) {
  const bool positional = !flag.names.starts_with('-');
  if (!positional && flag.value.empty()) {
    app.add_flag(flag.names, flag.help)->disable_flag_override();
    return;
  }
  CLI::Option* option = app.add_option(flag.names, flag.help)->type_name(flag.value);
  option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (positional && flag.repeats) option->expected(1, -1)->allow_extra_args();
}

std::string help_of(const Command& command) {
  std::string list;
  for (const Flag& flag : command.flags) {
    const std::string heading = heading_of(flag);
    const std::string own_line = heading.size() > kHeadingWidth ? "  " + heading + "\n" : "";
    list += fmt::format("{}  {} {}\n", own_line, pad_right(own_line.empty() ? heading : "", kHeadingWidth), flag.help);
  }
  std::string examples;
  for (const std::string& example : command.examples) examples += "  reelmath " + example + "\n";
  return fmt::format("{}\n\nUsage: reelmath {}\n\n{}\nExamples:\n{}", command.summary, synopsis_of(command), list,
                     examples);
}

[[noreturn]] void refuse_usage(const Command& command, const std::string& cause) {
  throw InputError(fmt::format("{}\nSee \"reelmath {} --help\".", cause, command.name));
}

std::string describe_extra(const Command& command, const std::string& extra) {
  if (!extra.starts_with('-') || extra == "-") return "unexpected argument " + in_quotes(extra);
  std::vector<std::string> known;
  for (const Flag& flag : command.flags) {
    for (const std::string& name : split(flag.names, ',')) {
      if (name.starts_with('-')) known.push_back(name);
    }
  }
  const std::string name = split(extra, '=').front();
  return fmt::format("{} has no flag {}{}", command.name, in_quotes(name), did_you_mean(name, known));
}

/// CLI11 tells of a missing or an unwanted value in terms of its own.
std::string describe_mismatch(const Command& command, std::span<const std::string> arguments) {
  for (const Flag& flag : command.flags) {
    for (const std::string& name : split(flag.names, ',')) {
      const auto has_value = [&](const std::string& argument) { return argument.starts_with(name + "="); };
      if (flag.value.empty() && std::ranges::any_of(arguments, has_value)) return name + " takes no value";
      if (!flag.value.empty() && (arguments.back() == name || arguments.back() == name + "="))
        return fmt::format("{0} needs a value: {0} {1}", name, flag.value);
    }
  }
  return "a flag lacks its value";
}

}  // namespace

std::string heading_of(const Flag& flag) {
  return joined(split(flag.names, ',')) + (flag.value.empty() ? "" : " " + flag.value);
}

std::string synopsis_of(const Command& command) {
  std::string synopsis = command.name;
  for (const Flag& flag : command.flags) {
    const std::string shown = heading_of(flag) + (flag.repeats ? "..." : "");
    if (flag.required) synopsis += " " + shown;
    if (!flag.required && !flag.names.starts_with('-')) synopsis += " [" + shown + "]";
  }
  return synopsis + " [flags]";
}

std::optional<Flags> parse_flags(const Command& command, std::span<const std::string> arguments) {
  CLI::App app;
  app.allow_extras();
  for (const Flag& flag : command.flags) declare(app, flag);
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    print(help_of(command));
    return std::nullopt;
  } catch (const CLI::ArgumentMismatch&) {
    refuse_usage(command, describe_mismatch(command, arguments));
  } catch (const CLI::ParseError& error) {
    refuse_usage(command, error.what());
  }
  for (const std::string& extra : app.remaining()) {
    if (extra != "--") refuse_usage(command, describe_extra(command, extra));
  }

  std::map<std::string, Flags::Entry> entries;
  for (const Flag& flag : command.flags) {
    const std::string key = key_of(flag);
    const std::vector<std::string>& typed = app.get_option(key)->results();
    if (flag.required && typed.empty()) refuse_usage(command, fmt::format("{} needs {}", command.name, key));
    if (!flag.repeats && typed.size() > 1) refuse_usage(command, key + " is given more than once");
    entries[key] = {flag.value, typed};
  }
  return Flags(std::move(entries));
}

}  // namespace reelmath::cli
