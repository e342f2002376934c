#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <set>

#include "commands/commands.hpp"
#include "console/console.hpp"
#include "console/job.hpp"
#include "exact/analyze.hpp"
#include "flags/shared_flags.hpp"
#include "formats/shipped_machines.hpp"
#include "sheets/export.hpp"
#include "stake/view.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace reelmath::cli {
namespace {

struct ExportFlags {
  Flags& all;
  Text machine = machine_argument(all);
  Text output{all, "--output,-o", takes::output("PATH"),
              "A file, or a folder for one CSV file a table or for stake (default: stdout)"};
  OutputFlags files{all};
  Text to{all, "--to", takes::word({"csv", "xlsx", "stake"}), "The format (default: by the file's extension)"};
  Count rounds{all, "--rounds,--spins", takes::count<std::uint64_t>("N", 2, stake::kMostBooks),
               "Stake: the books for each bet (default: 100k)"};
  Count search{all, "--search", takes::rounds(), "Stake: the rounds to choose them from (default: about 100M spins)"};
  Count seed{all, "--seed", takes::seed(), "Stake: the seed of those rounds (default: 1)"};
  Option<stake::Rounding> rounding{
      all, "--rounding",
      takes::choice<stake::Rounding>({{"nearest", stake::Rounding::kNearest}, {"down", stake::Rounding::kDown}}),
      "Stake: round each win to tenths of the bet"};
  Count max_win_odds{all, "--max-win-odds", takes::count<std::uint64_t>("N", 1000, stake::kTotalWeight),
                     "Stake: pay the max win at least once in N rounds, if the machine does not"};
  GameFlags game{all};
};

/// Without it, Excel takes a CSV file for the local code page.
std::string with_mark_if_needed(std::string text) {
  const bool ascii = std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; });
  return ascii ? std::move(text) : "\uFEFF" + text;
}

std::string table_file_name(const sheets::Table& table) { return lower_case(table.name) + ".csv"; }

/// The files that are named as tables which this machine lacks. `import` would read them into it.
std::set<std::string> stale_tables(const std::filesystem::path& folder, const std::vector<sheets::Table>& tables) {
  std::set<std::string> names;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
    const std::filesystem::path& file = entry.path();
    if (entry.is_regular_file(missing) && extension_of(file) == ".csv" && sheets::is_table_name(file.stem().string()))
      names.insert(file.filename());
  }
  for (const sheets::Table& table : tables) names.erase(table_file_name(table));
  return names;
}

/// It may have been edited since, so it is kept, under a name that `import` does not read.
void set_aside(const std::string& path) {
  std::string aside = path + ".old";
  std::error_code error;
  while (std::filesystem::exists(std::filesystem::symlink_status(aside, error))) aside += ".old";
  std::filesystem::rename(path, aside, error);
  if (error) throw WriteError(fmt::format("cannot rename {}: {}", path, error.message()));
  print_note(fmt::format("renamed {} to {}, since this machine has no such table", path, aside));
}

void write_table_folder(const std::filesystem::path& folder, const std::vector<sheets::Table>& tables,
                        Outputs outputs) {
  const std::set<std::string> stale = stale_tables(folder, tables);
  for (const sheets::Table& table : tables) outputs.claim_in(folder, table_file_name(table), FileKind::kTables);
  for (const std::string& name : stale) outputs.claim_in(folder, name, FileKind::kTables);
  make_folder(folder);
  std::deque<OutputFile> files;
  for (const sheets::Table& table : tables)
    files.emplace_back(folder / table_file_name(table)).write(with_mark_if_needed(csv_of(table)));
  for (OutputFile& file : files) file.commit();
  for (const std::string& name : stale) set_aside(folder / name);
}

/// Writes the machine as a workbook, as one CSV file, or as a folder with a CSV file for each table.
void export_tables(const ExportFlags& flags, const std::string& format, const std::string& output) {
  const GameFlags& game = flags.game;
  for (const Flag* flag :
       std::initializer_list<const Flag*>{&flags.rounds, &flags.search, &flags.seed, &flags.rounding,
                                          &flags.max_win_odds, &game.lines, &game.coins, &game.bet, &game.choose}) {
    if (flag->given()) throw InputError(flag->name() + " applies only to --to stake");
  }
  const Catalogue catalogue = game.open(*flags.machine);
  catalogue.machine(game.variant.get());  // so that a file which is no machine is called what it is
  const auto tables = sheets::machine_tables(catalogue.text(), catalogue.file_name(), game.variant.get());
  std::error_code missing;
  if (format == "csv" && (output.ends_with('/') || std::filesystem::is_directory(output, missing))) {
    write_table_folder(output, tables, flags.files.outputs(flags.game.encoding));
  } else {
    flags.files.outputs(flags.game.encoding).claim(output, FileKind::kTables);
    write_file(output, format == "xlsx" ? sheets::xlsx_of(tables) : with_mark_if_needed(csv_of(tables)));
  }
  print_written(output, fmt::format(" ({})", counted(tables.size(), "table")));
}

/// The plain bet and each of the file's, or the one that was named.
std::vector<Game> stake_modes(const ExportFlags& flags) {
  const Machine machine = flags.game.open(*flags.machine).machine(flags.game.variant.get());
  Settings settings = flags.game.settings();
  std::vector<Game> games{Game(machine, settings)};
  for (const Bet& bet : flags.game.bet ? std::vector<Bet>() : machine.bets) {
    settings.bet = bet.name;
    games.emplace_back(machine, settings);
  }
  for (const Game& game : games) stake::require_stateless(game);
  for (const Game& game : games) require_finite_rounds(game);
  flags.game.note_unused_strategy(false);
  return games;
}

/// Writes Stake Engine's files, sets them beside the machine, and holds them to the approval rules.
Exit export_stake(const ExportFlags& flags, const std::string& folder) {
  if (folder == "-") throw InputError("--to stake writes several files: name a folder with -o");
  stake::Options options{.search = flags.search.get(), .max_win_odds = flags.max_win_odds.get()};
  options.books = flags.rounds.value_or(options.books);
  options.seed = flags.seed.value_or(options.seed);
  options.rounding = flags.rounding.value_or(options.rounding);
  const std::vector<Game> games = stake_modes(flags);
  Outputs outputs = flags.files.outputs(flags.game.encoding);
  outputs.claim_in(folder, stake::kIndexFile, FileKind::kStakeFile);
  for (const stake::ModeFiles& files : stake::files_of(games)) {
    outputs.claim_in(folder, files.books, FileKind::kStakeFile);
    outputs.claim_in(folder, files.table, FileKind::kStakeFile);
    outputs.claim_in(folder, files.log, FileKind::kVectors);
  }

  Job job(flags.game.threads.get());
  const std::vector<stake::PublishedMode> modes = stake::publish(games, folder, options, job.control());
  job.clear_progress();
  print_written(folder, fmt::format(" ({})", counted(modes.size(), "mode")));
  const std::vector<stake::Requirement> requirements = stake::requirements_of(modes);
  print(stake::publication_document(modes, requirements, options));
  return stake::are_met(requirements) ? Exit::kDone : Exit::kNotMet;
}

Exit run_export(const ExportFlags& flags) {
  const std::string output = flags.output.value_or("-");
  const std::string extension = extension_of(output);
  const std::string format = flags.to.value_or(extension.empty() ? "csv" : extension.substr(1));
  if (format != "csv" && format != "xlsx" && format != "stake") {
    throw InputError(
        fmt::format("cannot tell the format of {}: name it .csv or .xlsx, or give --to", in_quotes(output)));
  }
  if ((extension == ".csv" || extension == ".xlsx") && extension != "." + format) {
    throw InputError(fmt::format("--to {} does not go with a file named {}", format, in_quotes(output)));
  }
  if (format == "xlsx" && output == "-" && is_live_terminal(1))
    throw InputError("a workbook is not text: name a file with -o");
  if (format == "stake") return export_stake(flags, output);
  export_tables(flags, format, output);
  return Exit::kDone;
}

}  // namespace

Command export_command() {
  return command_of("export", "Write a machine as a spreadsheet, or as files for a game server",
                    {"export game.json -o game.xlsx", "export game.json --to csv -o tables/",
                     "export game.json --to stake --rounds 1M --rounding down -o publish"},
                    run_export);
}

}  // namespace reelmath::cli
