#pragma once

#include <map>

#include "formats/table/sheet.hpp"

namespace reelmath::audit {

/// A table whose columns are found by the names in its header, in any order and letter case, under any title.
class NamedColumns {
 public:
  /// Each table of the sheets that has the required columns. Throws InputError where there is none, and adds to
  /// `warnings` for each sheet and column that is not read.
  static std::vector<NamedColumns> find(const std::vector<Sheet>& sheets, const std::vector<std::string>& required,
                                        const std::vector<std::string>& optional, std::vector<std::string>& warnings);

  const Sheet& sheet() const { return *sheet_; }
  /// Those under the header that are not empty.
  const std::vector<int>& rows() const { return rows_; }
  /// The row's first cell, for a column that the table lacks.
  CellAddress address(int row, const std::string& column) const;
  /// Empty for a column that the table lacks.
  std::string text(int row, const std::string& column) const;
  /// Throws the InputError for that cell, naming its row.
  [[noreturn]] void fail(int row, const std::string& column, const std::string& message) const;

 private:
  NamedColumns(const Sheet& sheet, int header, const std::vector<std::string>& known,
               std::vector<std::string>& warnings);

  const Sheet* sheet_;
  std::map<std::string, int> columns_;
  std::vector<int> rows_;
};

}  // namespace reelmath::audit
