#pragma once

#include <cstdio>
#include <memory>
#include <string>

namespace reelmath {

/// A temporary file, for a library that writes only to a path. It is in no folder, so nothing is left behind however
/// the program ends.
class ScratchFile {
 public:
  /// Throws WriteError.
  ScratchFile();

  std::string path() const;
  std::string bytes() const;

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

}  // namespace reelmath
