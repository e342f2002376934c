#pragma once

#include "common/program.hpp"
#include "docs/page.hpp"

namespace reelmath::testing {

/// The command as a test can afford it. A run of a million rounds or more, or of the default 10M, gets 20,000.
std::string shortened(const std::string& command);

/// A temporary folder that looks like a reader's: it has `./run`, `machines/`, and the files that examples name.
class Workshop {
 public:
  Workshop();

  void write(const std::string& name, std::string_view bytes) const { folder_.write(name, bytes); }
  /// Takes away what only a checkout has.
  void leave_checkout() const;
  Outcome run(const std::string& command) const;
  /// Fails the test unless the example succeeds and prints what is shown. Names one that cannot be run as it stands.
  void try_example(const Example& example) const;

 private:
  TempFolder folder_;
};

}  // namespace reelmath::testing
