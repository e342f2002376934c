#pragma once

#include <span>
#include <string_view>

namespace reelmath::sheets {

/// A small, valid machine from which to start on a family of game.
struct Starter {
  std::string_view family;
  std::string_view text;
};

std::span<const Starter> starters();

/// The JSON Schema of machine files, for editors.
std::string_view machine_schema();

}  // namespace reelmath::sheets
