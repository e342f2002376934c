#include "machine/names.hpp"

#include "support/errors.hpp"
#include "support/wording.hpp"

namespace reelmath {
namespace {

std::size_t position_of_name(const auto& items, std::string_view noun, std::string_view name) {
  std::vector<std::string_view> known;
  for (const auto& item : items) {
    if (item.name == name) return known.size();
    known.emplace_back(item.name);
  }
  throw InputError(unknown_name(noun, name, known));
}

}  // namespace

ModeId mode_named(const Machine& machine, std::string_view name) {
  return ModeId(position_of_name(machine.modes, "mode", name));
}

SymbolId symbol_named(const Machine& machine, std::string_view name) {
  return SymbolId(position_of_name(machine.symbols, "symbol", name));
}

const Bet& bet_named(const Machine& machine, std::string_view name) {
  return machine.bets[position_of_name(machine.bets, "bet", name)];
}

}  // namespace reelmath
