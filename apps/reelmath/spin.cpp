#include "command.hpp"
#include "console.hpp"
#include "exact/analyze.hpp"
#include "game_flags.hpp"
#include "round_flags.hpp"

namespace reelmath::cli {
namespace {

Exit run_spin(const Flags& flags) {
  chosen_threads(flags);  // one round needs one thread, but a bad value is still an error
  const Staging staging = chosen_staging(flags);
  const report::RoundOrigin origin = chosen_origin(flags);
  const Game game = chosen_game(open_machine(flags), flags);
  require_finite_rounds(game);

  Replay replay(game, origin.seed, origin.index);
  const Round round = staging.empty() ? replay.next() : replay.next(staging);
  print(flags.has("--json") ? report::round_json(game, round, origin)
                            : report::round_text(game, round, origin, stdout_style()));
  return Exit::kDone;
}

}  // namespace

Command spin_command() {
  return Command{
      "spin",
      "Show one round, board by board",
      {"spin red-white-blue --stops 44,9,27", "spin game.json --seed 1 --round 48213", "spin game.json --force S=3"},
      {machine_argument()},
      run_spin}
      .with(round_flags())
      .with(game_flags());
}

}  // namespace reelmath::cli
