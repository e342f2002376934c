#include "sheets/import.hpp"

#include "commands/commands.hpp"
#include "console/console.hpp"
#include "flags/shared_flags.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace reelmath::cli {
namespace {

using sheets::Orientation;

ValueType<bool> yes_or_no() { return takes::choice<bool>({{"yes", true}, {"no", false}}); }

struct ImportFlags {
  Flags& all;
  Text workbook{all, "WORKBOOK", takes::input(),
                "An XLSX, ODS, XLS, CSV, JSON or YAML file, or a folder of CSV files, with the tables of a game"};
  Text reels{all, "--reels", takes::input(),
             "Strips: FILE, FILE:SHEET or FILE:SHEET!B3:F80; repeat it for a file for each reel, or as free=FILE for "
             "another mode",
             kRepeats};
  Text pays{all, "--pays", takes::input(), "The pay table"};
  Text paylines{all, "--paylines", takes::input(), "The paylines"};
  Text symbols{all, "--symbols", takes::input(), "Symbols, with their tags, groups or codes"};
  Text into{all, "--into", takes::machine(), "Keep this machine, and replace only the parts given"};
  Text output{all, "--output,-o", takes::output(), "Where to write the machine (default: stdout)"};
  Text claims{all, "--claims-out", takes::output(), "Write the figures that the sheets print as claims for check"};
  Switch list{all, "--list", "Print the tables that were found, and what each is taken for; write no machine"};
  OutputFlags files{all};
  Text name{all, "--name", takes::text("TEXT"), "The machine's name"};
  Option<int> rows{all, "--rows", takes::count<int>("N", 1, limits::kRows),
                   "The window's height (default: as far as the paylines reach, or 1)"};
  Text stake{all, "--stake", takes::text("CREDITS"), "The bet at one coin (default: the number of lines)"};
  Text wilds{all, "--wild,--wilds", takes::text("SYMBOLS"), "Symbols that are wild for all but scatters, or none",
             kRepeats};
  Text scatters{all, "--scatter,--scatters", takes::text("SYMBOLS"),
                "Symbols that pay anywhere, in total bets, or none", kRepeats};
  Option<RuleKind> rules{all, "--rules",
                         takes::choice<RuleKind>(
                             {{"lines", RuleKind::kLine}, {"ways", RuleKind::kWays}, {"clusters", RuleKind::kCluster}}),
                         "How pays by count win"};
  Option<Orientation> strips_in{
      all, "--strips-in",
      takes::choice<Orientation>({{"columns", Orientation::kColumns}, {"rows", Orientation::kRows}}),
      "How the reels lie in their table"};
  Option<bool> header{all, "--header", yes_or_no(), "Whether the strips start with a row of headings"};
  Option<bool> index{all, "--index", yes_or_no(), "Whether their first column numbers the stops"};
  Option<int> first_row{all, "--first-row", takes::choice<int>({{"0", 0}, {"1", 1}}),
                        "The number that paylines give the top row"};
  Text counts{all, "--counts", takes::text("LIST"), "The count of each column of pays, such as 5,4,3"};
  Option<char> separator{
      all, "--separator",
      takes::choice<char>({{"comma", ','}, {"semicolon", ';'}, {"tab", '\t'}, {"space", ' '}, {"none", '\n'}}),
      "What parts the cells of text files"};
  Option<DecimalMark> decimal{
      all, "--decimal", takes::choice<DecimalMark>({{"point", DecimalMark::kPoint}, {"comma", DecimalMark::kComma}}),
      "The decimal mark of text files"};
  Text set = set_flag(all);
  Option<Encoding> encoding = encoding_flag(all);
};

std::vector<std::string> comma_lists(const Text& flag) {
  std::vector<std::string> names;
  for (const std::string& list : flag.values()) {
    for (const std::string& name : split(list, ',')) names.emplace_back(trimmed(name));
  }
  return names;
}

sheets::ImportOptions chosen_import(const ImportFlags& flags) {
  if (flags.stake && parse_number(*flags.stake).value_or(0) <= 0)
    takes::refuse(flags.stake.name(), "a number of credits above 0", *flags.stake);
  if (flags.name && !is_utf8(*flags.name)) takes::refuse(flags.name.name(), "UTF-8 text", *flags.name);
  return {.workbook = flags.workbook.get(),
          .reels = flags.reels.values(),
          .pays = flags.pays.get(),
          .paylines = flags.paylines.get(),
          .symbols = flags.symbols.get(),
          .into = flags.into.get(),
          .name = flags.name.get(),
          .rows = flags.rows.get(),
          .bet = flags.stake.get(),
          .wilds = comma_lists(flags.wilds),
          .scatters = comma_lists(flags.scatters),
          .rules = flags.rules.get(),
          .layout = {flags.separator.get(), flags.decimal.get(), flags.encoding.value_or({})},
          .strips_in = flags.strips_in.get(),
          .header = flags.header.get(),
          .index = flags.index.get(),
          .first_row = flags.first_row.get(),
          .counts = comma_lists(flags.counts)};
}

Exit list_found_tables(const ImportFlags& flags, const sheets::ImportOptions& options) {
  if (flags.output || flags.claims) throw InputError("--list writes no file: leave out --output and --claims-out");
  flags.list.excludes(flags.set);
  Table table{.header = {"Table", "Rows", "Columns", "Title", "Taken for"}};
  for (const sheets::FoundTable& found : sheets::list_tables(options)) {
    table.rows.push_back({found.source, whole(found.rows), whole(found.columns),
                          found.title.empty() ? "" : in_quotes(found.title), found.taken_for});
  }
  Section section;
  section.add(std::move(table));
  Document document;
  document.sections.push_back(std::move(section));
  print(document);
  return Exit::kDone;
}

Exit run_import(const ImportFlags& flags) {
  sheets::ImportOptions options = chosen_import(flags);
  if (!options.workbook && options.reels.empty() && !options.into) {
    throw InputError("import needs strips: give a WORKBOOK or --reels FILE, or add to a machine with --into");
  }
  options.on_account = [](const std::string& line) { print_to_stderr(line + "\n"); };
  if (flags.list) return list_found_tables(flags, options);
  const std::string output = flags.output.value_or("-");
  Outputs outputs = flags.files.outputs(flags.encoding);
  options.on_open = [&](const std::string& path) { outputs.add_input(path); };
  const sheets::ImportedGame game = sheets::import_game(options);
  const std::string machine = text_as_set(game.machine, "the imported machine", flags.set);
  if (flags.set) print_note("the account above is of the tables alone, before --set");
  if (flags.claims && game.claims.empty())
    throw InputError("--claims-out: the sheets print no RTP, hit frequency, cycle or hits under a label that is known");
  if (flags.claims.get() == output) throw InputError("--claims-out and --output name the same place");
  outputs.claim(output, FileKind::kMachine);
  if (flags.claims) outputs.claim(*flags.claims, FileKind::kImportedClaims);
  write_file(output, machine);
  if (!flags.claims) {
    print_written(output, ". Next: reelmath analyze " + output);
    return Exit::kDone;
  }
  write_file(*flags.claims, game.claims);
  print_written(output);
  print_written(*flags.claims,
                ". Next: reelmath check " + (output == "-" ? "MACHINE" : output) + " --claims " + *flags.claims);
  return Exit::kDone;
}

}  // namespace

Command import_command() {
  return command_of("import", "Make a machine file from spreadsheets",
                    {"import game.xlsx -o game.json",
                     "import --reels reels.csv --pays pays.csv --paylines lines.csv --wild W --scatter S",
                     "import --reels 'game.xlsx:Reels!B1:F27' --into game.json -o game.json"},
                    run_import);
}

}  // namespace reelmath::cli
