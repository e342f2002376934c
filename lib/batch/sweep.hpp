#pragma once

#include "batch/results.hpp"

namespace reelmath::batch {

constexpr const char* kSweepPage = "sweep.html";

/// The paths that any task sets, in the order given.
std::vector<std::string> set_paths(const std::vector<Task>& tasks);
/// What a task gives that path, as a cell. Empty if it gives none.
Value set_value(const Task& task, const std::string& path);
/// The path that takes the most values, if any takes several.
std::optional<std::string> swept_path(const std::vector<Task>& tasks);

/// Each figure against that path's values, with a line for each combination of all else. `machines` names each task's.
Section sweep_section(const std::vector<Outcome>& outcomes, const std::vector<std::string>& machines,
                      const std::string& path);

}  // namespace reelmath::batch
