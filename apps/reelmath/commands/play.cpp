#include "play/play.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "commands/commands.hpp"
#include "console/console.hpp"
#include "flags/round_flags.hpp"
#include "flags/shared_flags.hpp"
#include "formats/json/writer.hpp"
#include "formats/shipped_machines.hpp"
#include "report/wording.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath::cli {
namespace {

struct PlayFlags {
  Flags& all;
  Text machine{all, "MACHINE", takes::machine(),
               "A machine file or a shipped machine's name (default: choose from a list)"};
  Option<std::int64_t> credits{all, "--credits", takes::count<std::int64_t>("N", 1, 1'000'000'000'000),
                               "The play money to start with (default: 100 bets, and at least 100)"};
  Count rounds{all, "--rounds,--spins", takes::rounds(),
               "Play N rounds unattended; with no terminal, print them as text"};
  Text record{all, "--record", takes::output(), "Write the play as an asciicast"};
  OutputFlags files{all};
  Switch sound{all, "--sound", "Start with the sound on"};
  RoundFlags round{all};
  GameFlags game{all};
  Switch json = json_flag(all);
};

std::vector<Machine> machines_in(const std::filesystem::path& folder, const Encoding& encoding) {
  std::vector<Machine> machines;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
    if (entry.path().extension() != ".json" || !entry.is_regular_file(missing)) continue;
    try {
      machines.push_back(load_machine(entry.path(), {}, encoding));
    } catch (const InputError&) {
      print_note(entry.path().string() + " is not listed, since it is not a valid machine; `reelmath check` says why");
    }
  }
  std::ranges::sort(machines, {}, &Machine::name);
  return machines;
}

std::vector<Machine> machines_to_pick_from(const Encoding& encoding) {
  std::vector<Machine> machines = machines_in("machines", encoding);
  if (machines.empty()) machines = machines_in(".", encoding);
  if (!machines.empty()) return machines;
  for (const ShippedMachine& shipped : shipped_machines()) machines.push_back(read_machine(shipped.text, shipped.name));
  return machines;
}

/// A round of a log brings its own wager.
Machine chosen_machine(const PlayFlags& flags, play::SessionOptions& session) {
  const Catalogue catalogue = flags.game.open(*flags.machine);
  if (flags.round.log) {
    LoggedScript logged = flags.round.logged(catalogue, flags.game);
    session.settings = logged.game.settings();
    if (session.settings.lines == 0) session.settings.lines.reset();
    session.logged = {std::move(logged.name), std::move(logged.script)};
    return catalogue.machine(logged.game.machine().variant);
  }
  Machine machine = catalogue.machine(flags.game.variant.get());
  flags.game.note_unused_strategy(machine);
  return machine;
}

play::Options chosen_play_options(const PlayFlags& flags) {
  flags.machine.is_needed_by(flags.game.variant, flags.game.bet, flags.game.set, flags.round.stops,
                             flags.round.reel_set, flags.round.force, flags.round.log);
  const report::RoundOrigin origin = flags.round.origin();
  play::Options options{
      .session = {flags.game.settings(), origin.seed, origin.index, flags.round.staging(), flags.credits.get()},
      .rounds = flags.rounds.value_or(0),
      .record = flags.record.get(),
      .sound = flags.sound.given(),
      .picker = !flags.machine};
  if (options.record == "-") throw InputError("--record needs a file, since the game takes the standard output");
  if (options.record) flags.files.outputs(flags.game.encoding).claim(*options.record, FileKind::kRecording);
  return options;
}

std::string wallet_text(const play::Session& session) {
  const play::Ledger& ledger = session.ledger();
  return fmt::format("{}{} with seed {}: staked {}, won {}, and {} left.\n",
                     session.is_over() ? "Game over after " : "Played ", counted(ledger.rounds, "round"),
                     session.seed(), with_separators(ledger.staked.to_string()),
                     with_separators(ledger.won.to_string()), report::describe_credits(session.credits()));
}

std::string wallet_json(const play::Session& session) {
  JsonWriter json;
  json.field("schema", 1);
  json.field("seed", session.seed());
  json.field("rounds", session.ledger().rounds);
  json.field("staked", session.ledger().staked);
  json.field("won", session.ledger().won);
  json.field("credits", session.credits());
  json.field("game_over", session.is_over());
  return json.finish();
}

void play_as_text(const PlayFlags& flags, play::Options options) {
  if (flags.round.log && options.rounds == 0) options.rounds = 1;
  if (options.picker || options.rounds == 0) {
    throw InputError("without a terminal, or with --json, play needs a MACHINE and --rounds N");
  }
  if (options.record || options.sound)
    throw InputError("--record and --sound need a terminal, and do not go with --json");
  Machine machine = chosen_machine(flags, options.session);
  play::Session session(std::move(machine), options.session);
  for (std::uint64_t played = 0; played < options.rounds && !session.is_over(); ++played) {
    const Game game = session.game();
    report::RoundOrigin origin{session.seed(), session.next_index(), played == 0 && !options.session.staging.empty()};
    if (played == 0 && options.session.logged) origin.logged = options.session.logged->name;
    const Round round = session.start_round();
    session.settle();
    if (flags.json) continue;
    print(report::round_text(game, round, origin, stdout_style()) +
          "Credits: " + with_separators(session.credits().to_string()) + "\n\n");
  }
  print(flags.json ? wallet_json(session) : wallet_text(session));
}

Exit run_play(const PlayFlags& flags) {
  play::Options options = chosen_play_options(flags);
  if (flags.json || isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) {
    play_as_text(flags, options);
    return Exit::kDone;
  }
  options.session.in_person = !flags.game.choose && !flags.rounds;
  std::vector<Machine> machines = options.picker ? machines_to_pick_from(flags.game.encoding.value_or({}))
                                                 : std::vector{chosen_machine(flags, options.session)};
  const auto session = play::play_on_terminal(std::move(machines), options);
  if (session && session->ledger().rounds > 0) print(wallet_text(*session));
  return Exit::kDone;
}

}  // namespace

Command play_command() {
  return command_of("play", "Play a machine in the terminal",
                    {"play", "play hold-and-spin --force COIN=6", "play game.json --seed 1 --round 48213",
                     "play game.json --rounds 20 > rounds.txt"},
                    run_play);
}

}  // namespace reelmath::cli
