#pragma once

#include "machine/draw.hpp"
#include "machine/types.hpp"

namespace reelmath {

/// Names one random choice of a spin. No two choices of a spin have the same name, so a source of chance can answer
/// them in any order, and a fast path need not draw in the plain evaluator's order.
struct Choice {
  enum class Kind {
    kReelSet,
    kMultiplier,
    kReplacement,  // item: which replacement
    kHeight,       // item: the reel
    kStop,         // item: the reel
    kRefillStop,   // item: the reel
    kCell,         // place: the cell of an odds reel
    kValue,        // place: the cell; item: 0 on landing, or 1 + the replacement that wrote it
    kPay,          // item: the rule; place: tells its wins on one board apart
    kAward,        // as kPay
  };
  Kind kind = Kind::kReelSet;
  int evaluation = 0;
  int item = 0;
  int place = 0;
  auto operator<=>(const Choice&) const = default;
};

/// Where the evaluator's random choices come from: a seeded stream, an enumeration or a script.
class Chance {
 public:
  virtual ~Chance() = default;

  /// Called before the choices of each spin.
  virtual void begin_spin(ModeId mode) = 0;
  /// One of the options, by weight.
  virtual std::size_t pick(const Weights& weights, const Choice& choice) = 0;

  template <typename T>
  const T& draw(const Draw<T>& options, const Choice& choice) {
    return options.values[options.is_certain() ? 0 : pick(options.weights, choice)];
  }
};

}  // namespace reelmath
