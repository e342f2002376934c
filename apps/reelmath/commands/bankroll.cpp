#include <algorithm>

#include "commands/commands.hpp"
#include "console/console.hpp"
#include "console/job.hpp"
#include "document/writers.hpp"
#include "flags/shared_flags.hpp"
#include "report/bankroll_view.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace reelmath::cli {
namespace {

struct BankrollFlags {
  Flags& all;
  Text machines{all, "MACHINE", takes::machine(), "Machine files or shipped machines' names to compare, or - for stdin",
                kOneOrMore};
  Option<double> credits{all, "--credits", takes::amount("N", "credits"), "The starting bankroll", kRequired};
  Count rounds{all, "--rounds,--spins", takes::count("N", 1, 10'000'000), "The most rounds to play (default: 1,000)"};
  Option<double> goal{all, "--goal", takes::amount("N", "credits"), "Cash out on reaching this many credits"};
  Switch all_variants{all, "--all-variants", "Compare all variants; --variant may also be repeated"};
  Text report{all, "--report", takes::output(), "Write the figures and curves as .html"};
  OutputFlags files{all};
  Switch simulate{all, "--simulate", "Play sessions even where exact figures can be had"};
  Count sessions{all, "--sessions", takes::count("N", 100, 10'000'000), "Sessions to simulate (default: 10,000)"};
  Count seed{all, "--seed", takes::seed(), "The seed of a simulation (default: 1)"};
  GameFlags game{all, kRepeats};
  Switch json = json_flag(all);
};

std::vector<Game> compared_games(const BankrollFlags& flags) {
  flags.all_variants.excludes(flags.game.variant);
  const std::vector<std::string>& named = flags.game.variant.values();
  std::vector<Game> games;
  for (const std::string& path : flags.machines.values()) {
    const auto catalogue = flags.game.open(path);
    std::vector<std::optional<std::string>> variants(named.begin(), named.end());
    if (flags.all_variants) variants = versions_of(catalogue.machine());
    if (variants.empty()) variants.emplace_back();
    for (const auto& variant : variants) games.push_back(flags.game.of(catalogue.machine(variant)));
  }
  flags.game.note_unused_strategy(
      std::ranges::any_of(games, [](const Game& game) { return !game.declarations().choices.empty(); }));
  return games;
}

/// A machine and its tuned copy have one name, so those that share a label are numbered in the order given.
void tell_apart(std::vector<tune::Bankroll>& results) {
  std::map<std::string, int> uses;
  for (const tune::Bankroll& result : results) ++uses[result.label];
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (uses[results[i].label] > 1) results[i].label += " #" + std::to_string(i + 1);
  }
}

Exit run_bankroll(const BankrollFlags& flags) {
  const tune::Session session{*flags.credits, flags.rounds.value_or(1000), flags.goal.get()};
  tune::BankrollOptions options{.simulate = flags.simulate.given()};
  options.sessions = flags.sessions.value_or(options.sessions);
  options.seed = flags.seed.value_or(options.seed);
  const std::optional<std::string> page = flags.report.get();
  if (page) {
    if (extension_of(*page) != ".html") throw InputError("the report of bankroll is a page; name it .html");
    flags.files.outputs(flags.game.encoding).claim(*page, FileKind::kBankrollPage);
  }
  const std::vector<Game> games = compared_games(flags);

  Job job(flags.game.threads.get());
  std::vector<tune::Bankroll> results;
  results.reserve(games.size());
  for (const Game& game : games) results.push_back(tune::bankroll(game, session, options, job.control()));
  const auto is_exact = [](const tune::Bankroll& result) { return !result.outlook.sessions; };
  if (std::ranges::all_of(results, is_exact)) note_unused_simulation({&flags.sessions, &flags.seed}, job.control());
  job.clear_progress();
  tell_apart(results);
  const Document document = report::bankroll_document(session, results, options.seed);
  if (page) {
    write_file(*page, to_html(document));
    print_written(*page);
  }
  flags.json ? print(report::bankroll_json(session, results, options.seed)) : print(document);
  return Exit::kDone;
}

}  // namespace

Command bankroll_command() {
  return command_of("bankroll", "Work out how long a player's money lasts",
                    {"bankroll red-white-blue --credits 100 --rounds 500",
                     "bankroll family.json --all-variants --credits 100 --goal 200 --report evening.html"},
                    run_bankroll);
}

}  // namespace reelmath::cli
