#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace reelmath::testing {

/// A file of this repository, such as "machines/red-white-blue.json".
std::filesystem::path source_path(std::string_view relative);

/// A file of the shared folder beside the repository. Reports a skip and gives nothing where that is absent.
std::optional<std::filesystem::path> shared_path(std::string_view relative);

/// The reelmath program of this build.
std::filesystem::path program_path();

}  // namespace reelmath::testing
