#pragma once

#include <string>
#include <vector>

#include "formats/text_decoding.hpp"
#include "machine/game.hpp"

namespace reelmath::batch {

/// Names of variants or bets. None is the machine as it stands.
struct Choices {
  std::vector<std::optional<std::string>> names;
  bool all = false;  // none, and then each that the machine has

  bool empty() const { return names.empty() && !all; }
};

/// Machines × variants × bets × lines × coins × seeds × the values of each path, for one command. What is left empty
/// takes its default.
struct Plan {
  std::optional<std::string> command;
  std::vector<std::string> machines;  // files and folders
  Choices variants;
  Choices bets;
  std::vector<std::uint64_t> lines;
  std::vector<std::uint64_t> coins;
  std::vector<std::uint64_t> seeds;
  std::vector<std::string> choose;  // one strategy, for the machines that have choices
  std::vector<std::string> set;     // each is PATH=VALUES
  std::optional<std::uint64_t> rounds;
  std::optional<double> precision;
  std::optional<std::string> claims;
  std::vector<std::string> jurisdictions;
  Encoding encoding;
};

/// The plan in a job file, with paths taken from the file's folder. None if the file is no job file.
std::optional<Plan> read_job_file(const std::string& path, const Encoding& encoding);

/// One run of one command.
struct Task {
  std::string command;
  std::string machine;  // its path
  std::optional<std::string> variant;
  Settings settings;
  std::optional<std::uint64_t> seed;
  bool seeks_precision = false;
  Encoding encoding;
  std::vector<std::string> flags;
  /// For its files: what it is, and a hash of all that its result depends on. Empty where there is an error.
  std::string name;
  std::string sha256;  // of the machine file
  std::string error;   // why it cannot run
};

/// The tasks of machine files, folders and job files, each once. What `given` sets overrides a job file.
/// Throws InputError for a bad plan; a bad machine only gives tasks with an error.
std::vector<Task> plan_tasks(const Plan& given);

}  // namespace reelmath::batch
