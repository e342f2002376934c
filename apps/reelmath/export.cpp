#include "sheets/export.hpp"

#include <fmt/core.h>

#include <deque>
#include <filesystem>

#include "audit/calculator.hpp"
#include "command.hpp"
#include "console.hpp"
#include "formats/shipped_machines.hpp"
#include "game_flags.hpp"
#include "job.hpp"
#include "sheets/stake.hpp"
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
  if (output != "-") print_to_stderr(fmt::format("Wrote {} to {}.\n", counted(tables.size(), "table"), output));
}

std::string rtp_with_error(const Figure& rtp) {
  return fmt::format("{:.3f}%{}", 100 * rtp.value,
                     rtp.std_error ? fmt::format(" \u00B1 {:.3f}%", 100 * kZ95 * *rtp.std_error) : "");
}

/// Exact, or else from a run on another seed that is long enough to judge the books by.
Result figures_to_compare(const Game& game, const sheets::StakeOptions& books, const RunControl& control) {
  constexpr std::uint64_t kTimesAsLong = 10;
  constexpr std::uint64_t kLongest = 10'000'000;
  const audit::Calculator calculator(control,
                                     {std::min(books.rounds, kLongest / kTimesAsLong) * kTimesAsLong, books.seed + 1});
  const std::optional<Result> exact = calculator.exact(game);
  return exact ? *exact : calculator.simulated(game);
}

void export_stake(const Flags& flags, const std::string& folder) {
  if (folder == "-") throw InputError("--to stake writes several files: name a folder with -o");
  require_output_apart(flags, std::filesystem::path(folder) / "index.json");
  sheets::StakeOptions options;
  options.rounds = flags.count("--rounds", 1, kMostRounds).value_or(options.rounds);
  options.seed = chosen_seed(flags).value_or(options.seed);
  if (const auto rounding = flags.text("--rounding")) {
    if (rounding != "nearest" && rounding != "down")
      throw InputError("--rounding takes nearest or down, not " + in_quotes(*rounding));
    options.rounding = rounding == "down" ? sheets::Rounding::kDown : sheets::Rounding::kNearest;
  }
  const Machine machine = open_machine(flags).machine(flags.text("--variant"));
  Settings settings = chosen_settings(flags);
  std::vector<Game> games{Game(machine, settings)};
  for (const Bet& bet : flags.has("--bet") ? std::vector<Bet>() : machine.bets) {
    settings.bet = bet.name;
    games.emplace_back(machine, settings);
  }
  for (const Game& game : games) require_finite_rounds(game);

  Job job(flags);
  const std::vector<sheets::StakeMode> modes = write_stake(games, folder, options, job.control());
  std::string text = fmt::format("Wrote {} of {} to {}, with seed {}.\n", counted(modes.size(), "book file"),
                                 counted(options.rounds, "round"), printable(folder), options.seed);
  for (std::size_t i = 0; i < modes.size(); ++i) {
    const Result result = figures_to_compare(games[i], options, job.control());
    text += fmt::format(
        "\n{}\n  Table's RTP    {} (95% sampling error)\n  Machine's RTP  {} ({})\n  Difference     {:+.3f} points\n",
        modes[i].name, rtp_with_error(modes[i].rtp), rtp_with_error(result.rtp),
        result.sampling ? fmt::format("simulated on {}, 95% error", counted(result.sampling->rounds, "round"))
                        : "exact",
        100 * (modes[i].rtp.value - result.rtp.value));
    if (modes[i].rounded == 0) continue;
    text += fmt::format("  Of that, rounding {} makes {:+.3f} points\n", counted(modes[i].rounded, "win"),
                        100 * (modes[i].rtp.value - modes[i].unrounded_rtp));
  }
  job.clear_progress();
  print(text);
}

Exit run_export(const Flags& flags) {
  const std::string output = flags.text("-o").value_or("-");
  const std::string extension = extension_of(output);
  const std::string format = flags.text("--to").value_or(extension.empty() ? "csv" : extension.substr(1));
  if (format != "csv" && format != "xlsx" && format != "stake") {
    throw InputError(fmt::format("cannot export to {}: give --to csv, --to xlsx or --to stake", in_quotes(format)));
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
       "export game.json --to stake --rounds 1M -o publish"},
      {machine_argument(),
       {"-o,--output", "PATH", "A file, or a folder for one CSV file a table or for stake (default: stdout)"},
       {"--to", "FORMAT", "csv, xlsx or stake (default: by the file's extension)"},
       {"--rounds,--spins", "N", "Stake: the books for each bet (default: 100k)"},
       {"--seed", "S", "Stake: the seed of those rounds (default: 1)"},
       {"--rounding", "WAY", "Stake: round wins to tenths of the bet, to the nearest or down"}},
      run_export}
      .with(game);
}

}  // namespace reelmath::cli
