#pragma once

#include "audit/diff.hpp"

namespace reelmath::audit {

/// One fact about a machine, in words that do not depend on how its file is laid out.
struct Fact {
  Change::Kind kind = Change::Kind::kSetting;
  std::string mode;  // empty for the file's own keys
  std::string name;
  std::string value;
  std::vector<std::string> stops;  // for a strip, in place of `value`
};

std::vector<Fact> outline(const Machine& machine);

}  // namespace reelmath::audit
