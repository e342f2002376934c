#include "sheets/import.hpp"

#include <fmt/core.h>

#include "command.hpp"
#include "console.hpp"
#include "formats/wording.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace reelmath::cli {
namespace {

template <typename T>
std::optional<T> chosen_word(const Flags& flags, const std::string& key,
                             std::initializer_list<std::pair<std::string_view, T>> words) {
  const std::optional<std::string> given = flags.text(key);
  if (!given) return std::nullopt;
  std::vector<std::string_view> names;
  for (const auto& [name, value] : words) {
    if (name == *given) return value;
    names.push_back(name);
  }
  throw InputError(fmt::format("{} takes {}, not {}", key, list_of(names), in_quotes(*given)));
}

std::vector<std::string> comma_lists(const Flags& flags, const std::string& key) {
  std::vector<std::string> names;
  for (const std::string& list : flags.all(key)) {
    for (const std::string& name : split(list, ',')) names.emplace_back(trimmed(name));
  }
  return names;
}

sheets::ImportOptions chosen_import(const Flags& flags) {
  using sheets::Orientation;
  sheets::ImportOptions options{flags.text("WORKBOOK"),   flags.all("--reels"),    flags.text("--pays"),
                                flags.text("--paylines"), flags.text("--symbols"), flags.text("--into"),
                                flags.text("--name")};
  if (const auto rows = flags.count("--rows", 1, limits::kRows)) options.rows = static_cast<int>(*rows);
  if (const auto row = flags.count("--first-row", 0, 1)) options.first_row = static_cast<int>(*row);
  options.bet = flags.text("--stake");
  if (options.bet && parse_number(*options.bet).value_or(0) <= 0) {
    throw InputError("--stake takes a number of credits above 0, not " + in_quotes(*options.bet));
  }
  options.wilds = comma_lists(flags, "--wild");
  options.scatters = comma_lists(flags, "--scatter");
  options.counts = comma_lists(flags, "--counts");
  options.rules = chosen_word<RuleKind>(
      flags, "--rules", {{"lines", RuleKind::kLine}, {"ways", RuleKind::kWays}, {"clusters", RuleKind::kCluster}});
  options.strips_in = chosen_word<Orientation>(flags, "--strips-in",
                                               {{"columns", Orientation::kColumns}, {"rows", Orientation::kRows}});
  options.header = chosen_word<bool>(flags, "--header", {{"yes", true}, {"no", false}});
  options.index = chosen_word<bool>(flags, "--index", {{"yes", true}, {"no", false}});
  options.layout.separator = chosen_word<char>(
      flags, "--separator", {{"comma", ','}, {"semicolon", ';'}, {"tab", '\t'}, {"space", ' '}, {"none", '\n'}});
  options.layout.decimal_mark =
      chosen_word<DecimalMark>(flags, "--decimal", {{"point", DecimalMark::kPoint}, {"comma", DecimalMark::kComma}});
  return options;
}

Exit run_import(const Flags& flags) {
  sheets::ImportOptions options = chosen_import(flags);
  if (!options.workbook && options.reels.empty() && !options.into) {
    throw InputError("import needs strips: give a WORKBOOK or --reels FILE, or add to a machine with --into");
  }
  options.on_account = [](const std::string& line) { print_to_stderr(line + "\n"); };
  const std::string output = flags.text("-o").value_or("-");
  if (output != "-") options.output = output;
  write_file(output, sheets::import_machine(options));
  if (output != "-") print_to_stderr(fmt::format("Wrote {0}. Next: reelmath analyze {0}\n", output));
  return Exit::kDone;
}

}  // namespace

Command import_command() {
  return {"import",
          "Make a machine file from spreadsheets",
          {"import game.xlsx -o game.json",
           "import --reels reels.csv --pays pays.csv --paylines lines.csv --wild W --scatter S",
           "import --reels 'new.xlsx:Base!B3:F80' --into game.json -o game.json"},
          {{"WORKBOOK", "", "An XLSX or CSV file, or a folder of CSV files, whose tables are found by name and shape"},
           {"--reels", "FILE", "Strips: FILE, FILE:SHEET or FILE:SHEET!B3:F80; repeat it for a file for each reel",
            false, true},
           {"--pays", "FILE", "The pay table"},
           {"--paylines", "FILE", "The paylines"},
           {"--symbols", "FILE", "Symbols, with their tags, groups or codes"},
           {"--into", "MACHINE", "Keep this machine, and replace only the parts given"},
           {"-o,--output", "FILE", "Where to write the machine (default: stdout)"},
           {"--name", "TEXT", "The machine's name"},
           {"--rows", "N", "The window's height (default: as far as the paylines reach, or 1)"},
           {"--stake", "CREDITS", "The bet at one coin (default: the number of lines)"},
           {"--wild,--wilds", "SYMBOLS", "Symbols that are wild for all but scatters", false, true},
           {"--scatter,--scatters", "SYMBOLS", "Symbols that pay anywhere, in total bets", false, true},
           {"--rules", "KIND", "How pays by count win: lines, ways or clusters"},
           {"--strips-in", "WAY", "Whether reels lie in columns or in rows"},
           {"--header", "yes|no", "Whether the strips start with a row of headings"},
           {"--index", "yes|no", "Whether their first column numbers the stops"},
           {"--first-row", "0|1", "The number that paylines give the top row"},
           {"--counts", "LIST", "The count of each column of pays, such as 5,4,3"},
           {"--separator", "NAME", "Of text files: comma, semicolon, tab, space or none"},
           {"--decimal", "MARK", "Of text files: point or comma"}},
          run_import};
}

}  // namespace reelmath::cli
