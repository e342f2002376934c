#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace reelmath {

/// A file of machines/, built in so that its name works from any folder and wherever the program is unpacked.
struct ShippedMachine {
  std::string_view name;  // the file's, without ".json"
  std::string_view text;
};

std::span<const ShippedMachine> shipped_machines();

/// Null where no shipped machine has that name, or where a file of that name in `folder` hides it.
const ShippedMachine* shipped_machine(std::string_view name, const std::filesystem::path& folder = {});

/// The bytes of a machine file, of standard input for "-", or of a shipped machine where no file has that name.
/// Throws InputError.
std::string read_machine_file(const std::string& path_or_name);

}  // namespace reelmath
