#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rules/chance.hpp"
#include "rules/events.hpp"
#include "rules/round_state.hpp"
#include "support/stop_check.hpp"

namespace reelmath {

/// What a user has fixed about a round's first spin.
struct Staging {
  std::optional<std::string> reel_set;
  /// Empty, or an entry for each reel; none is drawn.
  std::vector<std::optional<Stop>> stops;
  /// The first unexpanded board shows exactly `count` cells of a symbol or tag.
  struct Forced {
    std::string selector;
    int count = 0;
  };
  std::vector<Forced> forced;

  bool empty() const { return !reel_set && stops.empty() && forced.empty(); }
};

/// The options that a player takes in person, in the order asked. Past the last, the first option is taken.
using Answers = std::vector<int>;

class Simulator;

/// The rounds of a simulation, one after another, as events.
class Replay {
 public:
  /// With `stop`, this and `next` may throw Interrupted.
  Replay(const Game& game, std::uint64_t seed, std::uint64_t first_round = 0, StopCheck stop = {});
  Replay(Replay&& other) noexcept;
  Replay& operator=(Replay&& other) noexcept;
  ~Replay();

  /// The index of the round that `next` gives.
  std::uint64_t next_index() const;
  /// Makes that round the next. The simulator, of the same game and seed, covers a long way; `worker` is as in its
  /// `look_at`.
  void go_to(std::uint64_t round, Simulator& simulator, int worker = 0);
  Round next();
  /// Plays a staged round in place of the next, which leaves the later rounds as they are.
  /// Throws InputError if no board fits the staging.
  Round next(const Staging& staging);
  /// The same with a player's answers in place of the strategy. A session then goes on for as long as the player does.
  Round next(const Staging& staging, const Answers& answers);
  /// What that would give, without moving on. All before the first choice without an answer stays as it is.
  Round preview(const Staging& staging, const Answers& answers) const;

  /// The default is Detail::kHooks.
  void set_detail(Detail detail);
  /// Tells of each draw of the rounds that follow: the spin's number in its round, the draw and the option.
  using Watcher = std::function<void(int, const DrawName&, std::size_t)>;
  void watch_draws(Watcher watcher);
  /// The `session` variables as they stand, by slot.
  const std::vector<logic::Value>& session_variables() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace reelmath
