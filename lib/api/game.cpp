#include <fmt/format.h>

#include "api/boundary.hpp"
#include "api/public_results.hpp"
#include "simulate/replay.hpp"
#include "solve/best_play.hpp"
#include "solve/calculator.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace reelmath::api {
namespace {

/// Each takes kilobytes.
constexpr std::uint64_t kMostRoundsKept = 1'000'000;

template <typename Number>
Number in_range(std::string_view option, Number value, Number least, Number most) {
  if (value >= least && value <= most) return value;
  throw InputError(fmt::format("{} takes a number from {} to {}, not {}", option,
                               with_separators(fmt::format("{}", least)), with_separators(fmt::format("{}", most)),
                               value));
}

std::uint64_t checked_rounds(std::uint64_t rounds) { return in_range<std::uint64_t>("rounds", rounds, 1, kMostRounds); }

/// Runs an engine under the options' threads and stop flag, and keeps its notes.
Figures figures_from(const auto& options, const auto& engine) {
  return with_public_errors([&] {
    std::vector<std::string> notes;
    const int threads = in_range("threads", options.threads, 0, kMostThreads);
    const RunControl control{.threads = threads == 0 ? available_cores() : threads,
                             .stop = options.stop,
                             .on_note = [&](std::string_view note) { notes.emplace_back(note); }};
    Figures figures = public_figures(engine(control));
    figures.notes = std::move(notes);
    return figures;
  });
}

Staging staging_of(const PlayOptions& options) {
  Staging staging{.reel_set = options.reel_set};
  for (const std::optional<int>& stop : options.stops) {
    staging.stops.push_back(stop ? std::optional(Stop(*stop)) : std::nullopt);
  }
  return staging;
}

}  // namespace

struct [[gnu::visibility("hidden")]] Game::State {
  const Mode& paid_mode() const { return game.mode(game.start().mode); }

  reelmath::Game game;
};

Game::Game(const Machine& machine, const Settings& settings) {
  state_ = with_public_errors([&] {
    const Machine::State& file = *machine.state_;
    const reelmath::Game game =
        playable_game(settings.variant ? file.catalogue.machine(settings.variant) : file.machine,
                      {settings.lines, settings.coins, settings.bet, settings.choose});
    require_finite_rounds(game);
    return std::make_shared<const State>(State{game});
  });
}

double Game::cost() const { return state_->game.cost().to_double(); }

int Game::reel_count() const { return state_->paid_mode().reel_count(); }

std::vector<std::string> Game::reel_sets() const { return state_->paid_mode().reel_set_names(); }

Figures Game::analyze(const AnalyzeOptions& options) const {
  return figures_from(options, [&](const RunControl& control) {
    Result result = analyze_or_simulate(
        state_->game,
        {.unlimited = options.exact, .distribution = options.distribution, .distribution_is_optional = true},
        {.rounds = checked_rounds(options.rounds), .seed = options.seed}, control);
    if (!options.distribution) result.distribution.reset();
    return result;
  });
}

Figures Game::simulate(const SimulateOptions& options) const {
  return figures_from(options, [&](const RunControl& control) {
    SimulationOptions run{.seed = options.seed};
    if (options.precision)
      run.precision = in_range("precision", *options.precision, kFinestPrecision, kCoarsestPrecision);
    run.rounds = checked_rounds(options.rounds.value_or(run.precision ? kMostRounds : run.rounds));
    return reelmath::simulate(state_->game, run, control);
  });
}

Round Game::play(const PlayOptions& options) const { return std::move(play_many(1, options).front()); }

std::vector<Round> Game::play_many(std::uint64_t count, const PlayOptions& options) const {
  return with_public_errors([&] {
    in_range<std::uint64_t>("round", options.round, 0, kMostRounds - 1);
    in_range<std::uint64_t>("count", count, 0, std::min(kMostRoundsKept, kMostRounds - options.round));
    Replay replay(state_->game, options.seed, options.round);
    std::vector<Round> rounds;
    for (Staging staging = staging_of(options); rounds.size() < count; staging = {}) {
      const report::RoundOrigin origin{options.seed, replay.next_index(), !staging.empty()};
      rounds.push_back(public_round(state_->game, replay.next(staging), origin));
    }
    return rounds;
  });
}

}  // namespace reelmath::api
