#include <fmt/format.h>

#include "commands/commands.hpp"
#include "console/console.hpp"
#include "files/outputs.hpp"
#include "flags/shared_flags.hpp"
#include "formats/machine_reader.hpp"
#include "sheets/starters.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/wording.hpp"

namespace reelmath::cli {
namespace {

std::vector<std::string> family_names() {
  std::vector<std::string> names;
  for (const sheets::Starter& starter : sheets::starters()) names.emplace_back(starter.family);
  return names;
}

struct NewFlags {
  Flags& all;
  Text family{all, "FAMILY", takes::text("FAMILY", family_names()),
              "The family of game; without one, the families are listed"};
  Text output{all, "--output,-o", takes::output(), "Where to write it (default: stdout)"};
  Text set = set_flag(all);
  Switch schema{all, "--schema", "Write the JSON Schema of machine files, for an editor"};
  Switch overwrite{all, "--overwrite,--force", "Replace the file if it exists"};
};

std::string list_of_families() {
  std::string text = "Usage: reelmath new FAMILY [-o FILE]\n\n";
  for (const sheets::Starter& starter : sheets::starters()) {
    const std::string description = read_machine(starter.text, starter.family).description;
    text += fmt::format("  {:21} {}\n", starter.family, description.substr(0, description.find(". ")));
  }
  return text;
}

std::string_view starter_named(const std::string& family) {
  for (const sheets::Starter& starter : sheets::starters()) {
    if (folded(starter.family) == folded(family)) return starter.text;
  }
  throw InputError(unknown_name("family", family, family_names()));
}

Exit run_new(const NewFlags& flags) {
  flags.schema.excludes(flags.family);
  flags.set.needs(flags.family);
  if (!flags.schema && !flags.family) {
    if (flags.output) throw InputError("new needs a FAMILY\n" + list_of_families());
    print(list_of_families());
    return Exit::kDone;
  }
  const std::string text = flags.schema
                               ? std::string(sheets::machine_schema())
                               : text_as_set(std::string(starter_named(*flags.family)), *flags.family, flags.set);
  const std::string output = flags.output.value_or("-");
  Outputs(flags.overwrite.given(), {}).claim(output, flags.schema ? FileKind::kSchema : FileKind::kStarter);
  write_file(output, text);
  print_written(output, flags.family ? ". Next: reelmath analyze " + output : "");
  return Exit::kDone;
}

}  // namespace

Command new_command() {
  return command_of("new", "Write a starter machine for a family of game",
                    {"new", "new ways -o my-game.json", "new --schema -o machine.schema.json"}, run_new);
}

}  // namespace reelmath::cli
