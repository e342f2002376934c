#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "support/errors.hpp"

struct zip;

namespace reelmath {

/// A zip file in memory, from which at most `kTableBytes` may be unpacked. Every failure throws InputError.
class ZipArchive {
 public:
  /// The bytes must outlive the archive.
  ZipArchive(std::string_view bytes, std::string_view file_name);

  /// Nothing where there is no such entry.
  std::optional<std::string> unpack(const std::string& name);
  InputError damaged(std::string_view cause) const;

 private:
  void take_room(std::uint64_t bytes, std::size_t& room) const;

  std::string file_name_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
  std::size_t room_;
};

}  // namespace reelmath
