#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "audit/calculator.hpp"
#include "command.hpp"
#include "console.hpp"
#include "formats/json/parser.hpp"
#include "formats/json/writer.hpp"
#include "formats/table/workbook.hpp"
#include "formats/text_decoding.hpp"
#include "game_flags.hpp"
#include "job.hpp"
#include "report/tuning_view.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "tune/pays.hpp"
#include "tune_flags.hpp"

namespace reelmath::cli {
namespace {

void check_tune_usage(const Flags& flags) {
  if (!flags.has("--rtp") && !flags.has("--counts"))
    throw InputError("tune needs --rtp, or --counts to lay out strips");
  for (const char* key : {"--tolerance", "--hit-frequency", "--std-dev", "--entry-odds", "--share", "--lock-reel",
                          "--lock-mode", "--lock-symbol", "--bound", "--free-lengths", "--free-layout", "--free-pays",
                          "--patience", "--simulate", "--rounds", "--json", "--lines", "--coins", "--bet"}) {
    flags.needs(key, {"--rtp"});
  }
  for (const char* key : {"--spacing", "--stack"}) flags.needs(key, {"--counts"});
  flags.excludes("--counts", {"--variant"});
  const std::string output = flags.text("--output").value_or("-");
  if (flags.has("--json") && output == "-")
    throw InputError("--json needs -o FILE, since the machine goes to stdout without it");
  require_writable(output);
}

tune::TuneOptions chosen_tuning(const Flags& flags) {
  tune::TuneOptions options{.settings = chosen_settings(flags),
                            .simulate = flags.has("--simulate"),
                            .patience = flags.count("--patience", 1, 1'000'000'000)};
  options.seed = chosen_seed(flags).value_or(options.seed);
  options.rounds = flags.count("--rounds", 10'000, kMostRounds / 10).value_or(options.rounds);
  return options;
}

void lay_out(Json& document, const Machine& machine, const Flags& flags, std::uint64_t seed) {
  const std::vector<Sheet> sheets = load_sheets(*flags.text("--counts"));
  if (sheets.size() != 1) throw InputError("--counts takes a file with one sheet");
  if (!machine.base().reel_sets.is_certain())
    throw InputError("--counts lays out plain reels, and this machine has reel sets");
  document.erase("reel_sets");
  document.set("reels", tune::lay_out_reels(sheets.front(), machine, chosen_layout(flags, machine), seed));
}

/// Tunes one game, whose text is `document`, and makes the same changes in `target`.
report::TunedVersion tune_version(Machine machine, Json document, const std::vector<tune::Goal>& goals, Json& target,
                                  const Flags& flags, const Job& job) {
  const tune::TuneOptions options = chosen_tuning(flags);
  report::TunedVersion version{.goals = goals};
  std::optional<Result> before;
  if (flags.has("--free-pays")) {
    before = audit::Calculator(job.control(), {.seed = options.seed}).figures(Game(machine, options.settings));
    if (before->rtp.value <= 0) throw InputError("--free-pays scales the pays, and this game pays nothing");
    const Json pays = tune::scaled_pays(document, goals.front().middle() / before->rtp.value);
    merge_patch(target, pays);
    merge_patch(document, pays);
    document.erase("variants");
    const Machine old =
        std::exchange(machine, read_machine(tidy_machine_text(document), "the machine with its pays scaled"));
    version.changes = audit::machine_changes(old, machine);
  }
  const tune::Dials dials(machine, document, chosen_freedom(flags, machine));
  version.tuning = tune::tune(dials, goals, options, job.control());
  if (before) version.tuning.before = *before;
  const tune::Design& design = version.tuning.design;
  std::ranges::move(audit::machine_changes(dials.machine_before(design), dials.machine(design)),
                    std::back_inserter(version.changes));
  dials.write(design, target);
  return version;
}

/// Tunes the chosen game to each target, and writes each result into the file: one in its place, several as variants.
std::vector<report::TunedVersion> tune_file(Json& file, const Machine& machine, const Flags& flags, const Job& job) {
  const auto targets = chosen_targets(flags, machine);
  const Json patch = machine.variant ? *file.find("variants")->find(*machine.variant) : Json::object();
  Json applied = file;
  merge_patch(applied, patch);
  if (targets.size() > 1 && machine.variants.empty()) file.set("variants", Json::object());

  std::vector<report::TunedVersion> versions;
  for (const std::vector<tune::Goal>& goals : targets) {
    const std::optional<std::string> variant =
        targets.size() > 1 ? fmt::format("{:.8g}", 100 * goals.front().middle()) : machine.variant;
    if (targets.size() > 1 && std::ranges::count(machine.variants, variant) > 0) {
      job.control().note("variant " + *variant + " is replaced");
    }
    Json& target = variant ? file.find("variants")->set(*variant, patch) : file;
    report::TunedVersion& version = versions.emplace_back(tune_version(machine, applied, goals, target, flags, job));
    version.variant = version.tuning.after.variant = variant;
  }
  if (!versions.front().variant && !machine.variants.empty())
    job.control().note("variants that inherit what was tuned change with it");
  if (flags.has("--rounds") && versions.front().tuning.after.is_exact())
    job.control().note("the figures are exact, so --rounds was not needed");
  return versions;
}

Exit run_tune(const Flags& flags) {
  check_tune_usage(flags);
  const std::string output = flags.text("--output").value_or("-");
  const audit::Catalogue catalogue = open_machine(flags);
  Machine machine = catalogue.machine(flags.text("--variant"));
  const std::string source = decode_text(catalogue.bytes(), catalogue.file_name()).text;
  Json file = parse_json(source, catalogue.file_name());

  Job job(flags);
  if (flags.has("--counts")) {
    lay_out(file, machine, flags, chosen_tuning(flags).seed);
    machine = read_machine(tidy_machine_text(file), "the laid-out machine");
  }
  std::vector<report::TunedVersion> versions;
  if (flags.has("--rtp")) versions = tune_file(file, machine, flags, job);
  const std::string text = tidy_machine_text(file);
  read_machine(text, "the tuned machine");  // a file that could not be read again is not written
  std::vector<std::string> accounts;
  Exit exit = Exit::kDone;
  for (const report::TunedVersion& version : versions) {
    accounts.push_back(report::to_terminal(report::tuning_document(machine, version),
                                           output == "-" ? report::TerminalStyle() : stdout_style()));
    if (version.tuning.binding_constraint) exit = Exit::kNotMet;
  }
  if (has_json_comments(source)) job.control().note("the file's comments are not carried over");
  job.clear_progress();
  write_file(output, text);
  if (output == "-") {
    print_to_stderr(joined(accounts, "\n"));
    return exit;
  }
  print(flags.has("--json") ? report::tuning_json(machine, versions, chosen_tuning(flags).seed)
                            : joined(accounts, "\n"));
  job.conclude(fmt::format("Wrote {} in {:.2f} s (seed {})", output, job.seconds(), chosen_tuning(flags).seed),
               {"done", 1, 1});
  return exit;
}

}  // namespace

Command tune_command() {
  return Command{"tune",
                 "Find strips that meet targets",
                 {"tune machines/red-white-blue.json --rtp 94% -o 94.json",
                  "tune game.json --rtp 88%,92%,96% --hit-frequency 25%..30% -o all.json",
                  "tune game.json --counts counts.csv --stack WILD=3 -o laid.json"},
                 {machine_argument(),
                  {"--output,-o", "FILE", "Where the tuned machine goes (default: stdout)"},
                  {"--rtp", "P[,P...]", "The return to reach; several give a variant for each"},
                  {"--tolerance", "P", "Points on each side of it (default: 0.005)"},
                  {"--hit-frequency", "A..B", "A range, such as 25%..30%"},
                  {"--std-dev", "A..B", "A range for the standard deviation"},
                  {"--entry-odds", "MODE=A..B", "A range for the N of 1 in N, such as free=80..120", false, true},
                  {"--share", "MODE=A..B", "A range for a mode's share of the return", false, true},
                  {"--lock-reel", "N", "Leave this reel, from 1, as it is; each lock may be repeated", false, true},
                  {"--lock-mode", "NAME", "Leave the reels that this mode uses", false, true},
                  {"--lock-symbol", "NAME", "Leave this symbol's counts", false, true},
                  {"--bound", "SYMBOL=A..B", "Keep a symbol's count on each strip in a range", false, true},
                  {"--free-lengths", "", "Let strips grow and shrink"},
                  {"--free-layout", "", "Let stacks and the spacing of scatters change"},
                  {"--free-pays", "", "Scale the pays towards the return first"},
                  {"--counts", "FILE", "First lay out strips from a table of symbol counts"},
                  {"--spacing", "SYMBOL=N", "There, keep its stops at least N apart", false, true},
                  {"--stack", "SYMBOL=N", "There, put it in stacks of N", false, true},
                  {"--seed", "S", "Equal seeds give equal results (default: 1)"},
                  {"--patience", "N", "Give up after N designs without a gain (default: 2000)"},
                  {"--simulate", "", "Simulate even where exact figures can be had"},
                  {"--rounds,--spins", "N", "Rounds for each simulated design (default: 1M)"},
                  progress_flag()},
                 run_tune}
      .with(game_flags());
}

}  // namespace reelmath::cli
