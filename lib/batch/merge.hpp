#pragma once

#include <map>

#include "batch/saved_run.hpp"
#include "formats/catalogue.hpp"

namespace reelmath::batch {

/// Adds up the parts of one run, in any order, and keeps only their sum.
class Merger {
 public:
  /// Throws an InputError that names the file, for a part of another run or a shard that is already there.
  void add(SavedRun part, const std::string& file_name);
  void add_file(const std::string& path, const Encoding& encoding = {});

  // The rest need at least one part.

  /// A sentence on the shards that are missing or unfinished. None if the run is whole.
  std::optional<std::string> gaps() const;
  /// The figures of the parts so far, which are marked as partial where there are gaps.
  Result result() const;
  Catalogue catalogue() const;
  const Game& game() const { return game_.value(); }

 private:
  struct Added {
    std::string file_name;
    bool whole = false;
    std::vector<Stretch::Mark> marks;
    Stretch::Mark last;
  };
  void start_with(const SavedRun& part, const std::string& file_name);
  void require_same_run(const SavedRun& part, const std::string& file_name) const;

  SavedRun sum_;
  std::string first_file_;
  std::optional<Game> game_;
  std::map<std::uint64_t, Added> added_;  // by shard
};

}  // namespace reelmath::batch
