#include "audit/printed_number.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/text.hpp"

namespace reelmath::audit {
namespace {

/// Takes off the % or the "1 in", and leaves the rest in `digits`.
PrintedNumber unwrapped(std::string_view cell) {
  PrintedNumber printed;
  std::string text = lower_case(without_padding(cell));
  for (const std::string_view joint : {"in", ":", "/"}) {
    const std::size_t at = text.find(joint);
    if (at == std::string::npos || without_padding(std::string_view(text).substr(0, at)) != "1") continue;
    printed.one_in = true;
    text.erase(0, at + joint.size());
    break;
  }
  printed.percent = !printed.one_in && text.ends_with('%');
  if (printed.percent) text.pop_back();
  printed.digits = without_padding(text);
  return printed;
}

/// As `plain_number`, but with the zeros at the end, which tell the precision.
std::optional<std::string> number_as_typed(const std::string& text, DecimalMark mark) {
  std::optional<std::string> number = plain_number(text, mark);
  const std::size_t typed_mark = text.find(mark == DecimalMark::kComma ? ',' : '.');
  if (!number || typed_mark == std::string::npos) return number;
  const auto mantissa_end = [](const std::string& digits) { return std::min(digits.find('e'), digits.size()); };
  const std::size_t decimals = mantissa_end(text) - typed_mark - 1;
  if (decimals == 0) return number;
  if (number->find('.') == std::string::npos) number->insert(mantissa_end(*number), ".");
  const std::size_t kept = mantissa_end(*number) - number->find('.') - 1;
  return number->insert(mantissa_end(*number), decimals - std::min(decimals, kept), '0');
}

/// The digits as each decimal mark would have them. A percentage is never in the thousands.
struct Readings {
  explicit Readings(const PrintedNumber& printed)
      : by_point(number_as_typed(printed.digits, DecimalMark::kPoint)),
        by_comma(number_as_typed(printed.digits, DecimalMark::kComma)) {
    const bool small = printed.percent || printed.digits.starts_with('0');
    if (small && differ()) (printed.digits.find(',') == std::string::npos ? by_comma : by_point).reset();
  }
  bool differ() const { return by_point && by_comma && by_point != by_comma; }

  std::optional<std::string> by_point;
  std::optional<std::string> by_comma;
};

std::optional<DecimalMark> settled_mark(const Sheet& sheet, bool has_comma, const DecimalEvidence& evidence,
                                        Magnitude magnitude) {
  if (magnitude == Magnitude::kWhole) return has_comma ? DecimalMark::kPoint : DecimalMark::kComma;
  DecimalMark mark = evidence.comma || evidence.point ? DecimalMark::kUnknown : sheet.decimal_mark;
  if (evidence.comma != evidence.point) mark = evidence.comma ? DecimalMark::kComma : DecimalMark::kPoint;
  const bool groups = mark == (has_comma ? DecimalMark::kPoint : DecimalMark::kComma);
  if (mark == DecimalMark::kUnknown && !has_comma && !evidence.comma) return DecimalMark::kPoint;
  if (mark == DecimalMark::kUnknown || (groups && magnitude == Magnitude::kSmall)) return std::nullopt;
  return mark;
}

/// What a workbook shows of its number.
PrintedNumber as_shown(const SheetCell& cell) {
  using enum NumberFormat::Form;
  const NumberFormat& format = cell.format;
  return {.digits = format.digits_of(cell.text),
          .percent = format.form == kPercent || format.form == kPercentSign,
          .one_in = format.form == kOneIn};
}

double last_digit_of(const std::string& digits) {
  const std::size_t end = std::min(digits.find_first_of("eE"), digits.size());
  const std::size_t point = digits.find('.');
  std::string exponent = end < digits.size() ? digits.substr(end + 1) : "0";
  std::erase(exponent, '+');
  const double decimals = point == std::string::npos ? 0 : static_cast<double>(end - point - 1);
  return std::pow(10.0, parse_number(exponent).value_or(0) - decimals);
}

/// The cell, or a range's two ends. A spreadsheet turns three dots into one character as they are typed.
std::vector<SheetCell> ends_of(const SheetCell& cell) {
  for (const std::string_view dots : {"…", "...", ".."}) {
    const std::size_t at = cell.kind == SheetCell::Kind::kText ? cell.text.find(dots) : std::string::npos;
    if (at == std::string::npos) continue;
    std::vector ends(2, cell);
    ends[0].text = without_padding(std::string_view(cell.text).substr(0, at));
    ends[1].text = without_padding(std::string_view(cell.text).substr(at + dots.size()));
    return ends;
  }
  return {cell};
}

PrintedNumber number_in_cell(const Sheet& sheet, CellAddress address, const SheetCell& cell,
                             const DecimalEvidence& evidence, Magnitude magnitude) {
  PrintedNumber printed = cell.kind == SheetCell::Kind::kNumber ? as_shown(cell) : unwrapped(cell.text);
  if (cell.kind != SheetCell::Kind::kNumber) {
    Readings readings(printed);
    if (readings.differ()) {
      const bool has_comma = printed.digits.find(',') != std::string::npos;
      const auto mark = settled_mark(sheet, has_comma, evidence, printed.one_in ? Magnitude::kAny : magnitude);
      if (!mark) {
        sheet.fail(address,
                   fmt::format("{} is ambiguous: it could be {} or {}; write it without grouping thousands, and "
                               "use one decimal mark in the whole file",
                               in_quotes(cell.text), *readings.by_point, *readings.by_comma));
      }
      if (mark == DecimalMark::kComma) readings.by_point.reset();
    }
    printed.digits = readings.by_point.value_or(readings.by_comma.value_or(""));
  }
  const std::optional<double> number = parse_number(printed.digits);
  if (!number || *number < 0) {
    sheet.fail(address,
               "expected a number such as 86.58%, 0.8658, 262,144 or 1 in 607, or a range such as 27%..30%, not " +
                   (cell.empty() ? "an empty cell" : in_quotes(cell.text)));
  }
  printed.number = *number;
  printed.unit = std::clamp(last_digit_of(printed.digits), 1e-300, 1e300);
  return printed;
}

}  // namespace

std::string PrintedNumber::print(double other, int more) const {
  if (!std::isfinite(other)) return "never";
  int decimals = std::clamp(static_cast<int>(std::lround(-std::log10(unit))), 0, 30) + more;
  if (other > 0 && more > 0) decimals = std::max(decimals, 2 - static_cast<int>(std::floor(std::log10(other))));
  if (other == std::round(other) && unit >= 1) decimals = 0;
  return (one_in ? "1 in " : "") + with_separators(fmt::format("{:.{}f}", other, decimals)) + (percent ? "%" : "");
}

void DecimalEvidence::add(const SheetCell& cell) {
  if (cell.kind != SheetCell::Kind::kText) return;
  for (const SheetCell& end : ends_of(cell)) {
    const Readings readings(unwrapped(end.text));
    comma = comma || (readings.by_comma && !readings.by_point);
    point = point || (readings.by_point && !readings.by_comma);
  }
}

PrintedNumber read_printed_number(const Sheet& sheet, CellAddress address, const DecimalEvidence& evidence,
                                  Magnitude magnitude) {
  return number_in_cell(sheet, address, sheet.value_at(address), evidence, magnitude);
}

PrintedValue read_printed_value(const Sheet& sheet, CellAddress address, const DecimalEvidence& evidence,
                                Magnitude magnitude) {
  const SheetCell& cell = sheet.value_at(address);
  const std::vector<SheetCell> ends = ends_of(cell);
  if (ends.size() == 1) return {number_in_cell(sheet, address, cell, evidence, magnitude)};
  if (ends[0].empty() && ends[1].empty()) sheet.fail(address, "a range needs at least one end, as in ..5000");
  const PrintedNumber low = number_in_cell(sheet, address, ends[ends[0].empty() ? 1 : 0], evidence, magnitude);
  const PrintedNumber high = number_in_cell(sheet, address, ends[ends[1].empty() ? 0 : 1], evidence, magnitude);
  PrintedValue value{low.unit < high.unit ? low : high};
  value.number.percent = low.percent || high.percent;
  value.number.one_in = low.one_in || high.one_in;
  // In 27..30% the sign serves both ends, but 0.27..30% may mean 27% as well as 0.27%.
  const bool is_doubtful = low.percent != high.percent && std::min(low.number, high.number) < 1 && low.number > 0;
  if (is_doubtful || (value.number.percent && value.number.one_in))
    sheet.fail(address, "write both ends of " + in_quotes(cell.text) + " in one form, as in 27%..30%");
  Interval range{ends[0].empty() ? 0 : low.number, ends[1].empty() ? HUGE_VAL : high.number};
  if (range.low > range.high)
    sheet.fail(address, "the range " + in_quotes(cell.text) + " is empty; put the lower number first");
  value.range = range;
  return value;
}

}  // namespace reelmath::audit
