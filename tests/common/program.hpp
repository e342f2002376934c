#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace reelmath::testing {

/// A fresh folder, removed with all that it holds.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  std::string path(const std::string& name = "") const { return (path_ / name).string(); }
  /// Writes a file, and gives its path.
  std::string write(const std::string& name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

struct Outcome {
  int status = 0;  // minus the signal's number where one killed the program
  std::string out;
  std::string err;
};

struct Circumstances {
  std::string input;
  /// Sent once the program has used `busy_seconds` of processor time, and so is at its work.
  int signal = 0;
  double busy_seconds = 0.5;
};

/// Runs a program, found on the PATH, to its end. The status is 127 where there is no such program.
Outcome run_command(std::vector<std::string> command, const Circumstances& circumstances = {});

/// Runs the reelmath of this build.
Outcome run_reelmath(std::vector<std::string> arguments, const Circumstances& circumstances = {});

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

}  // namespace reelmath::testing
