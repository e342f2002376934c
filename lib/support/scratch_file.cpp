#include "support/scratch_file.hpp"

#include <cerrno>
#include <system_error>

#include "support/errors.hpp"
#include "support/files.hpp"

namespace reelmath {

ScratchFile::ScratchFile() : file_(std::tmpfile(), std::fclose) {
  if (!file_) throw WriteError("cannot make a temporary file: " + std::generic_category().message(errno));
}

std::string ScratchFile::path() const { return "/dev/fd/" + std::to_string(fileno(file_.get())); }

std::string ScratchFile::bytes() const { return read_file(path(), std::string().max_size()); }

}  // namespace reelmath
