#pragma once

#include "formats/machine_reader.hpp"
#include "formats/shipped_machines.hpp"
#include "support/files.hpp"

namespace reelmath {

/// A machine file that has been read once, from which any of its variants can be had.
class Catalogue {
 public:
  Catalogue(std::string bytes, std::string file_name, Encoding encoding = {})
      : bytes_(std::move(bytes)), file_name_(std::move(file_name)), encoding_(std::move(encoding)) {}

  /// From a path, a shipped machine's name, or "-" for standard input.
  static Catalogue open(const std::string& path, const Encoding& encoding) {
    return {read_machine_file(path), input_name(path), encoding};
  }

  /// The file with those values, each a PATH=VALUE, in place of its own. Its machines keep the file's SHA-256.
  /// Throws InputError for a path that the chosen version lacks.
  Catalogue with_overrides(const std::vector<std::string>& typed, const std::optional<std::string>& chosen) const;
  /// For a text that has the overrides in it already, and came from a file with that hash.
  Catalogue known_as(std::string sha256, std::vector<std::string> overrides) const;

  Machine machine(const std::optional<std::string>& variant = {}) const;
  std::string text() const { return decode_text(bytes_, file_name_, encoding_).text; }
  const std::string& file_name() const { return file_name_; }

 private:
  std::string bytes_;
  std::string file_name_;
  Encoding encoding_;
  std::optional<std::string> sha256_;  // where the bytes are not the file's own
  std::vector<std::string> overrides_;
};

/// The file as it stands, and then each of its variants.
inline std::vector<std::optional<std::string>> versions_of(const Machine& machine) {
  std::vector<std::optional<std::string>> versions(1);
  versions.insert(versions.end(), machine.variants.begin(), machine.variants.end());
  return versions;
}

}  // namespace reelmath
