#include "round_flags.hpp"

#include "game_flags.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath::cli {
namespace {

std::optional<Stop> parse_stop(const std::string& typed) {
  if (trimmed(typed) == "?") return std::nullopt;
  const std::optional<std::uint64_t> stop = parse_count(typed);
  if (stop && *stop < limits::kStops) return Stop(*stop);
  throw InputError("--stops takes a stop or ? for each reel, such as 3,17,?, and " + in_quotes(typed) + " is neither");
}

Staging::Forced parse_forced(const std::string& typed) {
  const std::size_t equals = typed.rfind('=');
  const auto count = equals == std::string::npos ? std::nullopt : parse_count(typed.substr(equals + 1));
  if (count && *count <= limits::kReels * limits::kRows) return {typed.substr(0, equals), static_cast<int>(*count)};
  throw InputError("--force takes a symbol or tag and a number of cells, such as S=3, not " + in_quotes(typed));
}

}  // namespace

std::vector<Flag> round_flags() {
  return {{"--seed", "S", "The simulation's seed (default: a fresh one)"},
          {"--round", "I", "Which of its rounds, from 0 (default: 0)"},
          {"--stops", "LIST", "The paid spin's stops, such as 3,17,?; a ? is drawn"},
          {"--reel-set", "NAME", "The paid spin's reel set"},
          {"--force", "S=N", "Draw among the boards with exactly N of a symbol or tag", false, true}};
}

Staging chosen_staging(const Flags& flags) {
  Staging staging{.reel_set = flags.text("--reel-set")};
  if (const auto stops = flags.text("--stops")) {
    for (const std::string& stop : split(*stops, ',')) staging.stops.push_back(parse_stop(stop));
  }
  for (const std::string& forced : flags.all("--force")) staging.forced.push_back(parse_forced(forced));
  return staging;
}

report::RoundOrigin chosen_origin(const Flags& flags) {
  flags.needs("--round", {"--seed"});
  return {.seed = chosen_seed(flags).value_or(fresh_seed()),
          .index = flags.count("--round", 0, kMostRounds - 1).value_or(0),
          .staged = !chosen_staging(flags).empty()};
}

}  // namespace reelmath::cli
