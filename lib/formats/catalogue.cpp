#include "formats/catalogue.hpp"

#include <set>

#include "formats/json/parser.hpp"
#include "formats/machine_edits.hpp"
#include "formats/machine_writer.hpp"
#include "support/errors.hpp"

namespace reelmath {

Catalogue Catalogue::with_overrides(const std::vector<std::string>& typed,
                                    const std::optional<std::string>& chosen) const {
  if (typed.empty()) return *this;
  const Machine unchanged = machine(chosen);  // so that the file's own faults are shown at their own lines
  Json file = parse_json(text(), file_name_);
  std::vector<std::string> overrides = overrides_;
  std::set<JsonPath> paths;
  for (const std::string& each : typed) {
    const Override change = Override::parse(each);
    if (!paths.insert(change.path).second)
      throw InputError("--set names " + path_text(change.path) + " twice; \"reelmath batch\" runs such a sweep");
    apply_override(file, change, chosen);
    overrides.push_back(change.text());
  }
  return Catalogue(tidy_machine_text(std::move(file)), file_name_ + " as --set changes it")
      .known_as(unchanged.sha256, std::move(overrides));
}

Catalogue Catalogue::known_as(std::string sha256, std::vector<std::string> overrides) const {
  Catalogue known = *this;
  known.sha256_ = std::move(sha256);
  known.overrides_ = std::move(overrides);
  return known;
}

Machine Catalogue::machine(const std::optional<std::string>& variant) const {
  Machine machine = read_machine(bytes_, file_name_, variant, encoding_);
  machine.sha256 = sha256_.value_or(machine.sha256);
  machine.overrides = overrides_;
  return machine;
}

}  // namespace reelmath
