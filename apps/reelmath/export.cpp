#include "sheets/export.hpp"

#include <fmt/core.h>

#include <deque>
#include <filesystem>

#include "command.hpp"
#include "console.hpp"
#include "export_stake.hpp"
#include "formats/shipped_machines.hpp"
#include "game_flags.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace reelmath::cli {
namespace {

/// Without it, Excel takes a CSV file for the local code page.
std::string with_mark_if_needed(std::string text) {
  const bool ascii = std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; });
  return ascii ? std::move(text) : "\uFEFF" + text;
}

void export_tables(const Flags& flags, const std::string& format, const std::string& output) {
  for (const std::string flag : {"--rounds", "--seed", "--rounding", "--lines", "--coins", "--bet"}) {
    if (flags.has(flag)) throw InputError(flag + " applies only to --to stake");
  }
  chosen_threads(flags);  // one thread is enough, but a bad value is still an error
  const std::string path = flags.text("MACHINE").value_or("");
  const auto tables = sheets::machine_tables(read_machine_file(path), input_name(path), flags.text("--variant"));
  std::error_code ignored;
  if (format == "xlsx") {
    write_file(output, sheets::xlsx_of(tables));
  } else if (output.ends_with('/') || std::filesystem::is_directory(output, ignored)) {
    std::filesystem::create_directories(output, ignored);
    std::deque<OutputFile> files;
    for (const sheets::Table& table : tables) {
      const std::filesystem::path file = std::filesystem::path(output) / (lower_case(table.name) + ".csv");
      require_output_apart(flags, file);
      files.emplace_back(file).write(with_mark_if_needed(csv_of(table)));
    }
    for (OutputFile& file : files) file.commit();
  } else {
    write_file(output, with_mark_if_needed(csv_of(tables)));
  }
  print_written(output, fmt::format(" ({})", counted(tables.size(), "table")));
}

Exit run_export(const Flags& flags) {
  const std::string output = flags.text("--output").value_or("-");
  const std::string extension = extension_of(output);
  const std::string format = flags.choice("--to").value_or(extension.empty() ? "csv" : extension.substr(1));
  if (format != "csv" && format != "xlsx" && format != "stake") {
    throw InputError(
        fmt::format("cannot tell the format of {}: name it .csv or .xlsx, or give --to", in_quotes(output)));
  }
  if ((extension == ".csv" || extension == ".xlsx") && extension != "." + format) {
    throw InputError(fmt::format("--to {} does not go with a file named {}", format, in_quotes(output)));
  }
  if (format == "xlsx" && output == "-" && is_live_terminal(1))
    throw InputError("a workbook is not text: name a file with -o");
  require_output_apart(flags, output);
  format == "stake" ? export_stake(flags, output) : export_tables(flags, format, output);
  return Exit::kDone;
}

}  // namespace

Command export_command() {
  std::vector<Flag> game = game_flags();
  std::erase_if(game, [](const Flag& flag) { return flag.names == "--json"; });
  return Command{
      "export",
      "Write a machine as a spreadsheet, or as files for a game server",
      {"export game.json -o game.xlsx", "export game.json --to csv -o tables/",
       "export game.json --to stake --rounds 1M --rounding down -o publish"},
      {machine_argument(),
       {"--output,-o", "PATH", "A file, or a folder for one CSV file a table or for stake (default: stdout)"},
       {"--to", "csv|xlsx|stake", "The format (default: by the file's extension)"},
       {"--rounds,--spins", "N", "Stake: the books for each bet (default: 100k)"},
       {"--seed", "S", "Stake: the seed of those rounds (default: 1)"},
       {"--rounding", "nearest|down", "Stake: round each win to tenths of the bet"}},
      run_export}
      .with(game);
}

}  // namespace reelmath::cli
