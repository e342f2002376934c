#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sheets/import/account.hpp"

namespace reelmath::sheets {

enum class Role { kUnknown, kReels, kPays, kPaylines, kSymbols, kSettings };

/// The files that an import reads, each loaded once.
class Sources {
 public:
  explicit Sources(const ImportOptions& options) : options_(options) {}

  /// The tables that a source names: a file's sheets or sections, a folder's files, or the one that it picks.
  /// They last as long as this object.
  std::vector<Grid> open(const std::string& source);

 private:
  std::vector<Grid> tables_in_file(const std::string& path);

  const ImportOptions& options_;
  std::map<std::string, std::vector<Sheet>> files_;
};

/// The table that plays a role, going by names and then by shapes. Throws InputError where several could.
std::optional<Grid> find_table(const std::vector<Grid>& tables, Role role);

}  // namespace reelmath::sheets
