#pragma once

#include <optional>
#include <string>
#include <vector>

#include "machine/mode.hpp"

namespace reelmath {

struct Symbol {
  std::string name;
  std::vector<std::string> tags;
  std::string label;  // the name, unless the file gives another
  std::string color;
  int copies = 1;
  bool operator==(const Symbol&) const = default;
};

/// Another way to start a round: a bonus buy or an ante.
struct Bet {
  std::string name;
  Fraction cost = 1;  // in plain bets
  Grant start;
  bool operator==(const Bet&) const = default;
};

/// A valid machine file, with one variant applied.
struct Machine {
  std::string name;
  std::string description;
  std::string source;
  std::string version;  // this and the next two are for the title block of a sheet
  std::string author;
  std::string date;
  std::string sha256;  // of the file's bytes
  Indexed<SymbolId, Symbol> symbols;
  std::optional<Fraction> bet;    // none: the number of lines played
  std::vector<int> line_choices;  // ascending, with the default filled in; empty where there are no lines
  int max_coins = 1;
  std::optional<Fraction> max_win;  // in bets
  Indexed<ModeId, Mode> modes;      // "base" first
  std::vector<Bet> bets;
  logic::Declarations declarations;
  std::optional<std::string> variant;  // the one applied
  std::vector<std::string> variants;   // all that the file has
  std::vector<std::string> overrides;  // PATH=JSON, for each value that differs from the file's for this run

  const Mode& base() const { return modes[kBaseMode]; }
  bool has_logic() const {
    return std::ranges::any_of(modes, [](const Mode& mode) { return !mode.hooks.empty(); });
  }
  std::vector<std::string> symbol_names() const {
    std::vector<std::string> names;
    for (const Symbol& symbol : symbols) names.push_back(symbol.name);
    return names;
  }
  bool operator==(const Machine&) const = default;
};

}  // namespace reelmath
