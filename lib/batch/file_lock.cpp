#include "batch/file_lock.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "support/errors.hpp"

namespace reelmath::batch {
namespace {

bool is_file_at(int descriptor, const std::string& path) {
  struct stat opened {};
  struct stat named {};
  return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

}  // namespace

FileLock::FileLock(const std::string& path) {
  std::error_code missing;
  const std::filesystem::path target = std::filesystem::canonical(path, missing);
  lock_path_ = (missing ? path : target.string()) + ".lock";
  // An owner removes the file as it leaves, so a lock counts only if its file still has the name.
  while (true) {
    descriptor_ = open(lock_path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    const int error = descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
    if (error == 0 && is_file_at(descriptor_, lock_path_)) return;
    if (descriptor_ >= 0) close(descriptor_);
    if (error == EWOULDBLOCK) throw InputError(path + " is in use by another process");
    if (error != 0) throw WriteError(fmt::format("cannot write {}: {}", path, std::generic_category().message(error)));
  }
}

FileLock::~FileLock() {
  unlink(lock_path_.c_str());
  close(descriptor_);
}

}  // namespace reelmath::batch
