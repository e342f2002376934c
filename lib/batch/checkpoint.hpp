#pragma once

#include "batch/file_lock.hpp"
#include "batch/saved_run.hpp"

namespace reelmath::batch {

/// The file in which one run keeps its progress. It holds only whole blocks, so that a longer run can go on from it.
class Checkpoint {
 public:
  /// Takes the file for this process. `run` says which run it is for, and has played no rounds yet.
  Checkpoint(std::string path, SavedRun run);

  /// The rounds that the file holds, or none if there is no file yet.
  /// Throws InputError, and leaves the file as it is, if it is damaged or this run cannot go on from it.
  std::optional<Stretch> load(const Game& game) const;
  /// Throws WriteError, and then the last good file stays.
  void save(const Stretch& stretch);

 private:
  std::optional<std::string> obstacle(const SavedRun& saved) const;

  std::string path_;
  FileLock lock_;
  SavedRun run_;
};

}  // namespace reelmath::batch
