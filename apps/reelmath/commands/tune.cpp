#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "commands/commands.hpp"
#include "commands/tune_flags.hpp"
#include "console/console.hpp"
#include "console/job.hpp"
#include "files/outputs.hpp"
#include "formats/json/json.hpp"
#include "formats/json/parser.hpp"
#include "formats/machine_edits.hpp"
#include "formats/machine_writer.hpp"
#include "formats/table/workbook.hpp"
#include "report/tuning_view.hpp"
#include "solve/calculator.hpp"
#include "support/destination.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "tune/pays.hpp"

namespace reelmath::cli {
namespace {

Machine machine_in(const Json& document, const Machine& opened) {
  Machine machine = read_machine(tidy_machine_text(document), "the machine as tuned so far");
  machine.overrides = opened.overrides;
  return machine;
}

/// Tunes the version whose text is `document`.
tune::Tuning tune_version(Json document, const tune::Brief& brief, const Machine& opened, const TuneFlags& flags,
                          const RunControl& control) {
  Machine machine = machine_in(document, opened);
  machine.variant = brief.start;
  const tune::TuneOptions options = chosen_tuning(flags, machine);
  const auto rtp = std::ranges::find_if(
      brief.goals, [](const tune::Goal& goal) { return goal.is_rtp() && std::isfinite(goal.high); });
  if (!flags.free_pays) return tune::tune(machine, document, brief.goals, options, control);
  if (rtp == brief.goals.end()) throw InputError("--free-pays needs a target for the RTP of each version");
  tune::Assessor unscaled(machine, brief.goals, {options.seed, options.rounds, options.simulate}, control);
  const std::vector<Result> before = unscaled.original_results();
  merge_patch(document,
              tune::scaled_pays(document, tune::pay_scale(before[unscaled.wager_of(*rtp)], rtp->middle(), control)));
  const Machine scaled = machine_in(document, opened);
  tune::Tuning tuning = tune::tune(scaled, document, brief.goals, options, control);
  unscaled.goals() = tuning.goals;
  tuning.before = unscaled.judge(machine, before);
  const std::vector<audit::Change> pays = audit::machine_changes(machine, scaled);
  tuning.changes.insert(tuning.changes.begin(), pays.begin(), pays.end());
  return tuning;
}

/// Replaces the base game's reels with strips laid out from --counts.
void lay_out(Json& document, const Machine& machine, const TuneFlags& flags, std::uint64_t seed) {
  const std::vector<Sheet> sheets = load_sheets(*flags.counts, {.encoding = flags.game.encoding.value_or({})});
  if (sheets.size() != 1) throw InputError("--counts takes a file with one sheet");
  if (machine.base().rows.empty()) throw InputError("--counts lays out the base mode's reels, and it has none");
  if (!machine.base().reel_sets.is_certain())
    throw InputError("--counts lays out plain reels, and this machine has reel sets");
  document.erase("reel_sets");
  document.set("reels", tune::lay_out_reels(sheets.front(), machine, chosen_layout(flags, machine), seed));
}

/// Nobody knows when a search will end, so its progress says which version it is at, and how long the last one took.
RunControl with_detail(const Job& job, const std::vector<tune::Brief>& briefs, std::size_t index, double last_seconds) {
  std::string version = briefs[index].variant ? "variant " + *briefs[index].variant : "the game";
  if (briefs.size() > 1) {
    version += fmt::format(" ({} of {}{})", index + 1, briefs.size(),
                           last_seconds < 1 ? "" : "; the last took " + rough_duration(last_seconds));
  }
  RunControl control = job.control();
  control.on_progress = [&job, version, stuck = version + ", until it gives up"](Progress progress) {
    if (progress.stage == "tuning") progress.detail = progress.is_open_ended ? version : stuck;
    job.control().report(progress);
  };
  return control;
}

/// Bets share reels and modes, so one that has no target moves with the others.
void note_bets_left_out(const std::vector<report::TunedVersion>& versions, const Machine& machine, const Job& job) {
  std::vector<std::string> names;
  for (const std::optional<std::string>& bet : bets_of(machine)) {
    const auto is_aimed_at = [&](const tune::Goal& goal) { return goal.settings.bet == bet; };
    const auto leaves_it_out = [&](const report::TunedVersion& version) {
      return !version.tuning.changes.empty() && std::ranges::none_of(version.tuning.goals, is_aimed_at);
    };
    if (std::ranges::any_of(versions, leaves_it_out)) names.push_back(bet ? "the bet " + *bet : "plain play");
  }
  if (names.empty()) return;
  job.control().note(
      fmt::format("the RTP of {} may have moved too; --targets takes a row for each bet", joined(names, " and of ")));
}

/// Writes each version into the file as it is tuned. Throws Interrupted once the file has the best design so far.
std::vector<report::TunedVersion> tune_file(Json& file, const Machine& machine, const TuneFlags& flags,
                                            const Job& job) {
  const std::vector<tune::Brief> briefs = chosen_briefs(flags, file, machine, job.control());
  const Json chosen = version_of(file, machine.variant);  // which one of several --rtp may replace
  std::vector<report::TunedVersion> versions;
  double last_seconds = 0;
  for (const tune::Brief& brief : briefs) {
    const double begun = job.seconds();
    tune::Tuning tuning = tune_version(flags.targets ? version_of(file, brief.start) : chosen, brief, machine, flags,
                                       with_detail(job, briefs, versions.size(), last_seconds));
    put_version(file, brief.variant, tuning.document);
    if (tuning.was_interrupted) throw Interrupted();
    versions.push_back({brief.variant, std::move(tuning)});
    last_seconds = job.seconds() - begun;
  }
  const auto has_no_brief = [&](const std::string& name) {
    return std::ranges::count(briefs, name, &tune::Brief::variant) == 0;
  };
  if (!versions.front().variant && !versions.front().tuning.changes.empty() &&
      std::ranges::any_of(machine.variants, has_no_brief))
    job.control().note("variants that inherit what was tuned change with it");
  note_bets_left_out(versions, machine, job);
  if (std::ranges::all_of(versions, [](const auto& version) { return version.tuning.after.is_exact(); }))
    note_unused_simulation({&flags.rounds}, job.control());
  return versions;
}

/// Beside the output, and under a name that no file has: neither the input nor an earlier result may be lost to it.
void keep_best(const Json& file, const std::string& output, const Job& job) {
  const std::filesystem::path stem =
      Destination(output).is_stream() ? "tuned" : std::filesystem::path(output).replace_extension();
  std::string path = stem.string() + ".best.json";
  std::error_code missing;
  for (int nth = 2; std::filesystem::exists(std::filesystem::symlink_status(path, missing)); ++nth)
    path = fmt::format("{}.best-{}.json", stem.string(), nth);
  write_file(path, tidy_machine_text(file));
  job.control().note(fmt::format("the best design so far is in {}; tune that file to go on from it", path));
}

void check_tune_usage(const TuneFlags& flags) {
  if (!flags.rtp && !flags.targets && !flags.counts)
    throw InputError("tune needs --rtp or --targets, or --counts to lay out strips");
  flags.targets.excludes(flags.rtp, flags.tolerance, flags.hit_frequency, flags.std_dev, flags.entry_odds, flags.share);
  flags.rtp.is_needed_by(flags.tolerance, flags.hit_frequency, flags.std_dev, flags.entry_odds, flags.share);
  for (const Flag* flag : std::initializer_list<const Flag*>{
           &flags.vary, &flags.lock_reel, &flags.lock_mode, &flags.lock_strips, &flags.lock_symbol, &flags.bound,
           &flags.free_lengths, &flags.free_layout, &flags.free_odds, &flags.free_pays, &flags.patience,
           &flags.simulate, &flags.rounds, &flags.json, &flags.game.lines, &flags.game.coins, &flags.game.bet,
           &flags.game.choose})
    flag->needs(flags.rtp, flags.targets);
  flags.lock_strips.needs(flags.vary);
  flags.lock_strips.excludes(flags.free_lengths, flags.free_layout);
  flags.counts.is_needed_by(flags.spacing, flags.stack);
  flags.counts.excludes(flags.game.variant);
  if (flags.machine.get() == "-" && flags.targets.get() == "-") throw InputError("only one file can come from stdin");
  if (flags.json && flags.output.value_or("-") == "-")
    throw InputError("--json needs -o FILE, since the machine goes to stdout without it");
}

std::string account_of(const std::vector<report::TunedVersion>& versions, const TuneFlags& flags,
                       const TerminalStyle& style) {
  std::vector<std::string> accounts(versions.size());
  std::ranges::transform(versions, accounts.begin(), [&](const report::TunedVersion& version) {
    return to_terminal(report::tuning_document(version, !flags.targets), style);
  });
  if (versions.size() > 1) accounts.push_back(to_terminal(report::family_document(versions), style));
  return joined(accounts, "\n");
}

Exit run_tune(const TuneFlags& flags) {
  check_tune_usage(flags);
  const std::string output = flags.output.value_or("-");
  Outputs outputs = flags.files.outputs(flags.game.encoding);
  outputs.claim(output, FileKind::kMachine);
  const Catalogue catalogue = flags.game.open(*flags.machine);
  const Machine machine = catalogue.machine(flags.game.variant.get());
  flags.game.note_unused_strategy(machine);
  const std::string source = catalogue.text();
  Json file = parse_json(source, catalogue.file_name());
  Job job(flags.game.threads.get(), flags.progress.given());

  if (flags.counts) lay_out(file, machine, flags, chosen_seed(flags));
  std::vector<report::TunedVersion> versions;
  try {
    if (flags.rtp || flags.targets) versions = tune_file(file, machine, flags, job);
  } catch (const Interrupted&) {
    keep_best(file, output, job);
    throw;
  }
  const std::string text = tidy_machine_text(file);
  read_machine(text, "the tuned machine");  // a file that could not be read again is not written
  const bool is_met =
      std::ranges::none_of(versions, [](const auto& each) { return each.tuning.binding_constraint.has_value(); });
  const Exit exit = is_met ? Exit::kDone : Exit::kNotMet;
  if (has_json_comments(source)) job.control().note("the file's comments are not carried over");
  if (flags.game.set) job.control().note("the tuned machine has the values of --set in it, and no comments");
  job.clear_progress();
  const bool keeps_input = !is_met && outputs.is_input(output);
  if (!keeps_input) write_file(output, text);
  if (output == "-") {
    print_to_stderr(account_of(versions, flags, {}));
    return exit;
  }
  print(flags.json ? report::tuning_json(versions, chosen_seed(flags)) : account_of(versions, flags, stdout_style()));
  if (keeps_input)
    job.control().note(output + " stays as it was, since a target was not met; another -o gets the nearest result");
  job.conclude(fmt::format("{} in {:.2f} s (seed {})", keeps_input ? "Searched" : "Wrote " + output, job.seconds(),
                           chosen_seed(flags)),
               {"done", 1, 1});
  return exit;
}

}  // namespace

Command tune_command() {
  return command_of("tune", "Find strips and values that meet targets",
                    {"tune game.json --rtp 92% --hit-frequency 40%..50% -o tuned.json",
                     "tune red-white-blue --rtp 88%,92%,96% -o family.json",
                     "tune game.json --counts counts.csv --stack W=3 -o laid.json"},
                    run_tune);
}

}  // namespace reelmath::cli
