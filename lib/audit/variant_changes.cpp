#include "audit/variant_changes.hpp"

#include <algorithm>

namespace reelmath::audit {

std::vector<Change> variant_changes(const Catalogue& before, const Catalogue& after) {
  const Machine old_machine = before.machine();
  const Machine new_machine = after.machine();
  const std::vector<Change> shared = machine_changes(old_machine, new_machine);
  std::vector<Change> changes;
  for (const std::string& name : old_machine.variants) {
    if (std::ranges::count(new_machine.variants, name) == 0) {
      changes.push_back({Change::Kind::kSetting, "variant " + name, "present", ""});
      continue;
    }
    for (Change change : machine_changes(before.machine(name), after.machine(name))) {
      if (std::ranges::count(shared, change) > 0) continue;
      change.where.insert(0, "variant " + name + ": ");
      changes.push_back(change);
    }
  }
  for (const std::string& name : new_machine.variants) {
    if (std::ranges::count(old_machine.variants, name) == 0)
      changes.push_back({Change::Kind::kSetting, "variant " + name, "", "present"});
  }
  return changes;
}

}  // namespace reelmath::audit
