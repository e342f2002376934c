#pragma once

#include "formats/json/json.hpp"
#include "tune/goals.hpp"

namespace reelmath::tune {

/// The goals of one version of a game.
struct Brief {
  std::optional<std::string> variant;
  std::optional<std::string> start;  // the version that the search starts from
  std::vector<Goal> goals;
};

/// Reads a table of claims as the briefs of a machine file's versions, the plain one first. A variant that the file
/// lacks starts from the plain version. Throws InputError, also for a target that no game could meet.
std::vector<Brief> read_briefs(const std::vector<Sheet>& sheets, Json file, const GameChoice& defaults,
                               const RunControl& control);

}  // namespace reelmath::tune
