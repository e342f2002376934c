#include "flag_values.hpp"

#include <algorithm>
#include <filesystem>
#include <functional>

#include "formats/machine_reader.hpp"
#include "formats/shipped_machines.hpp"
#include "sheets/starters.hpp"
#include "simulate/simulate.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath::cli {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

Offer offer_of(const auto& items, const auto& name_of) {
  Offer offer;
  for (const auto& item : items) offer.words.push_back({std::string(std::invoke(name_of, item))});
  return offer;
}

Offer offer_of(const std::vector<std::string>& names) { return offer_of(names, std::identity()); }

/// The choices of a value such as "yes|no", among which FILE may be one.
Offer listed_choices(const std::string& value) {
  std::vector<std::string> choices = split(value, '|');
  const bool takes_file = std::erase(choices, "FILE") > 0;
  return {takes_file ? "files" : "nothing", offer_of(choices).words};
}

/// Only a plain file is read, since stdin or a pipe would hang the shell.
std::optional<Machine> first_machine(const std::vector<std::string>& positionals) {
  for (const std::string& path : positionals) {
    std::error_code missing;
    const std::filesystem::file_status status = std::filesystem::status(path, missing);
    if (path == "-" || std::filesystem::is_other(status)) continue;
    try {
      return load_machine(path);
    } catch (const InputError&) {
      continue;  // the command itself will say what is wrong
    }
  }
  return std::nullopt;
}

/// Empty for a flag that names no part of a machine.
Offer parts_of_machine(std::string_view flag, const std::vector<std::string>& positionals) {
  const auto machine = [&] { return first_machine(positionals).value_or(Machine()); };
  if (flag.ends_with("-variant")) return offer_of(machine().variants);
  if (flag.ends_with("-bet")) return offer_of(machine().bets, &Bet::name);
  if (flag.ends_with("-mode")) return offer_of(machine().modes, &Mode::name);
  if (flag.ends_with("-symbol")) return offer_of(machine().symbols, &Symbol::name);
  if (flag != "--reel-set") return {};
  const std::optional<Machine> found = first_machine(positionals);
  return found ? offer_of(found->base().reel_set_names()) : Offer();
}

}  // namespace

Offer offer_values(const Flag& flag, const std::vector<std::string>& positionals) {
  const bool is_positional = !flag.names.starts_with('-');
  const std::string& kind = is_positional ? flag.names : flag.value;
  if (is_one_of(kind, {"MACHINE", "OLD", "NEW", "INPUT"})) {
    return {"files", offer_of(shipped_machines(), &ShippedMachine::name).words};
  }
  if (kind == "FAMILY") return offer_of(sheets::starters(), &sheets::Starter::family);
  if (kind == "FOLDER") return {"folders"};
  if (is_positional || is_one_of(kind, {"FILE", "PATH"})) return {"files"};
  if (kind.empty()) return {};
  if (kind.find('|') != std::string::npos || kind == lower_case(kind)) return listed_choices(kind);
  if (flag.names == "--kernel") return offer_of(kernel_names());
  return parts_of_machine(flag.names, positionals);
}

}  // namespace reelmath::cli
