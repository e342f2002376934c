#pragma once

#include <map>
#include <tuple>

#include "audit/calculator.hpp"
#include "audit/catalogue.hpp"

namespace reelmath::audit {

/// One of the games of a machine file.
struct GameChoice {
  std::optional<std::string> variant;
  Settings settings;
};

/// The games of one file with their figures, each worked out once however many checks ask for it.
class FigureCache {
 public:
  FigureCache(Catalogue catalogue, Calculator calculator)
      : catalogue_(std::move(catalogue)), calculator_(std::move(calculator)) {}

  const Calculator& calculator() const { return calculator_; }
  const Machine& machine(const std::optional<std::string>& variant);
  Game game(const GameChoice& choice) { return Game(machine(choice.variant), choice.settings); }
  /// For one of this cache's own games.
  const Result& figures(const Game& game);
  /// Whether any figures so far were past the exact budget.
  bool has_simulated() const;

 private:
  using Name = std::optional<std::string>;

  Catalogue catalogue_;
  Calculator calculator_;
  std::map<Name, Machine> machines_;
  std::map<std::tuple<Name, std::optional<int>, int, Name>, Result> results_;
};

/// The plain bet, and then each of the machine's own.
std::vector<std::optional<std::string>> bets_of(const Machine& machine);

}  // namespace reelmath::audit
