#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <memory>
#include <system_error>
#include <utility>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace reelmath {
namespace {

std::string last_error() { return std::generic_category().message(errno); }

bool is_special_file(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

}  // namespace

std::string input_name(const std::string& path) { return path == "-" ? "<stdin>" : path; }

std::string extension_of(const std::string& path) {
  return lower_case(std::filesystem::path(path).extension().string());
}

std::string read_file(const std::string& path, std::size_t most_bytes) {
  const auto refuse = [&](const std::string& cause) {
    return InputError(fmt::format("cannot read {}: {}", input_name(path), cause));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"),
                                                               &std::fclose);
  std::FILE* file = path == "-" ? stdin : opened.get();
  if (file == nullptr) throw refuse(last_error());

  std::string bytes;
  std::array<char, 1 << 16> buffer;
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file)) {
    if (count > most_bytes - bytes.size()) {
      throw refuse(fmt::format("it is larger than the limit of {} bytes", with_separators(most_bytes)));
    }
    bytes.append(buffer.data(), count);
  }
  if (std::ferror(file) != 0) throw refuse(last_error());
  return bytes;
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  if (path_ == "-" || is_special_file(path_)) {
    file_ = path_ == "-" ? stdout : std::fopen(path_.c_str(), "wb");
    if (file_ == nullptr) fail();
    return;
  }
  std::error_code missing;
  target_ = std::filesystem::canonical(path_, missing).string();
  if (missing) target_ = path_;

  struct stat old {};
  const bool replaces = stat(target_.c_str(), &old) == 0;
  if (path_.empty()) fail();
  if (replaces && S_ISDIR(old.st_mode)) {
    errno = EISDIR;
    fail();
  }
  if (replaces && access(target_.c_str(), W_OK) != 0) fail();

  const std::filesystem::path folder = std::filesystem::path(target_).parent_path();
  for (int attempt = 0; file_ == nullptr; ++attempt) {
    temporary_ = (folder / fmt::format(".reelmath-{}-{}.tmp", getpid(), attempt)).string();
    file_ = std::fopen(temporary_.c_str(), "wbx");
    if (file_ == nullptr && errno != EEXIST) fail();
  }
  if (replaces) fchmod(fileno(file_), old.st_mode & 0777);
}

OutputFile::~OutputFile() {
  if (file_ != nullptr && file_ != stdout) std::fclose(file_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail();
}

void OutputFile::commit() {
  if (std::fflush(file_) != 0) fail();
  if (temporary_.empty()) return;
  if (fsync(fileno(file_)) != 0 && errno != EINVAL) fail();
  if (std::fclose(std::exchange(file_, nullptr)) != 0) fail();
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

void OutputFile::fail() const {
  const std::string cause = last_error();
  throw WriteError(fmt::format("cannot write {}: {}", path_ == "-" ? "to standard output" : path_, cause));
}

void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

void require_writable(const std::string& path) {
  if (!is_special_file(path)) const OutputFile probe(path);
}

}  // namespace reelmath
