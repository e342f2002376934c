#pragma once

#include "formats/json/path.hpp"

/// Changes to the JSON of a valid machine file.
namespace reelmath {

/// The file with a variant applied, or as it stands, and without its variants.
Json version_of(Json file, const std::optional<std::string>& variant);
/// Makes the file give that version. A variant is added if it is missing, and holds only what differs.
void put_version(Json& file, const std::optional<std::string>& variant, Json version);

/// A value that takes the place of the file's for one run.
struct Override {
  JsonPath path;
  Json value;

  /// From PATH=VALUE. A value that is not JSON is text, as in 1/3. Throws InputError.
  static Override parse(std::string_view typed);
  /// The values that a batch sweeps, from PATH=2,3,5 or PATH=2..5, and with a step from PATH=10..50:10.
  static std::vector<Override> parse_sweep(std::string_view typed);
  /// What `parse` reads.
  std::string text() const;
};

/// An object from each path to its value.
Json overrides_json(const std::vector<std::string>& overrides);

/// Makes the value hold in the file and in every variant that has a place for it. Throws InputError if the chosen
/// version has none.
void apply_override(Json& file, const Override& change, const std::optional<std::string>& chosen);

}  // namespace reelmath
