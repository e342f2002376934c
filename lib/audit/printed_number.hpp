#pragma once

#include "formats/table/sheet.hpp"
#include "stats/figure.hpp"

namespace reelmath::audit {

/// A number with the precision and form in which a sheet printed it: 86.58%, 0.8658, 262,144 or 1 in 607.
struct PrintedNumber {
  std::string digits;  // in JSON's syntax, without its % or "1 in"
  double number = 0;   // those digits
  double unit = 1;     // of the last digit
  bool percent = false;
  bool one_in = false;

  /// Another number in this form, with `more` digits after the last.
  std::string print(double other, int more) const;
};

/// How the numbers of a column mark their decimals, as far as they show it.
struct DecimalEvidence {
  bool comma = false;
  bool point = false;

  void add(const SheetCell& cell);
};

/// What a figure's size says about a lone separator before three digits, as in 6,241.
enum class Magnitude {
  kWhole,  // it groups thousands
  kAny,
  kSmall,  // thousands would be absurd
};

/// Throws InputError at the cell for what is no number, or could be two.
PrintedNumber read_printed_number(const Sheet& sheet, CellAddress address, const DecimalEvidence& evidence,
                                  Magnitude magnitude);

/// One number, or a range such as 27%..30%, 1 in 120..140 or ..5000, whose ends are in one form.
struct PrintedValue {
  PrintedNumber number;  // of a range, an end that is given
  std::optional<Interval> range;
};

/// Throws InputError at the cell for what is neither, or could be read in two ways.
PrintedValue read_printed_value(const Sheet& sheet, CellAddress address, const DecimalEvidence& evidence,
                                Magnitude magnitude);

}  // namespace reelmath::audit
