#include "document/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "support/text.hpp"

namespace reelmath {
namespace {

std::string terminal_figure(const CurveChart& chart, const TerminalStyle& style) {
  constexpr int kHeight = 10;
  constexpr int kMargin = 8;
  constexpr std::array<std::string_view, 6> kMarks{"●", "○", "×", "+", "◆", "□"};
  const int width = std::clamp(style.width.value_or(80) - kMargin - 4, 20, 60);
  std::vector<std::vector<std::string>> grid(kHeight + 1, std::vector<std::string>(width + 1, " "));
  std::string legend;
  for (std::size_t index = 0; index < chart.curves.size(); ++index) {
    const CurveChart::Curve& curve = chart.curves[index];
    const std::string mark(kMarks.at(index % kMarks.size()));
    for (int column = 0; column <= width; ++column) grid[std::lround(kHeight * curve.at(column, width))][column] = mark;
    if (chart.curves.size() > 1) legend += repeated(" ", kMargin) + mark + " " + printable(curve.label) + "\n";
  }
  std::string text = "  " + style.paint(chart.title, Tone::kStrong) + "\n";
  for (int row = kHeight; row >= 0; --row) {
    const std::string axis = row % 2 == 0 ? std::to_string(100 * row / kHeight) + "% ┤" : "│";
    std::string line = pad_left(axis, kMargin) + joined(grid[row], "");
    text += line.erase(line.find_last_not_of(' ') + 1) + "\n";
  }
  text += pad_left("└", kMargin) + repeated("─", width + 1) + "\n";
  return text + repeated(" ", kMargin) + "0" + pad_left(counted(chart.rounds(), "round"), width) + "\n" + legend;
}

constexpr std::string_view kIndent = "  ";

class TerminalWriter {
 public:
  explicit TerminalWriter(const TerminalStyle& style) : style_(style) {}

  std::string operator()(const Paragraph& paragraph) const {
    const int room = std::clamp(style_.width.value_or(100), 30, 100) - 2 * display_width(kIndent);
    std::vector<std::string> lines(1);
    for (const std::string& word : split(printable(paragraph.text), ' ')) {
      if (!lines.back().empty() && display_width(lines.back()) + display_width(word) >= room) lines.emplace_back();
      lines.back() += lines.back().empty() ? word : " " + word;
    }
    std::string text;
    for (const std::string& line : lines) text += fmt::format("{}{}\n", kIndent, style_.paint(line, paragraph.tone));
    return text;
  }

  std::string operator()(const Table& table) const {
    const std::vector<Value> header(table.header.begin(), table.header.end());
    std::vector<Column> columns(table.width());
    const auto measure = [&](const std::vector<Value>& row) {
      for (std::size_t i = 0; i < row.size(); ++i) {
        columns[i].width = std::max(columns[i].width, display_width(printable(row[i].text)));
      }
    };
    measure(header);
    table.each_row(measure);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      columns[i].index = i;
      columns[i].flush_right = table.is_numeric(i);
    }
    std::vector<std::string> parts;
    for (const std::vector<Column>& part : fitted(columns)) parts.push_back(lines_of(table, header, part));
    return caption(table.title) + joined(parts, "\n");
  }

  std::string operator()(const BarChart& chart) const {
    constexpr std::array<std::string_view, 8> kEighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    constexpr int kLongestBar = 36;
    const std::vector<double> shares = bar_shares(chart);
    Table table{.title = chart.title};
    for (std::size_t i = 0; i < shares.size(); ++i) {
      const int eighths = static_cast<int>(shares[i] * kLongestBar * 8);
      const std::string bar = repeated("█", eighths / 8).append(kEighths.at(eighths % 8));
      table.rows.push_back({chart.bars[i].label, bar + (bar.empty() ? "" : " ") + chart.bars[i].text});
    }
    return (*this)(table);
  }

  std::string operator()(const SweepChart& /*chart*/) const { return ""; }
  std::string operator()(const CurveChart& chart) const { return terminal_figure(chart, style_); }

  // The tables beside these charts hold their figures.
  std::string operator()(const FunnelChart& /*chart*/) const { return ""; }
  std::string operator()(const StripChart& /*chart*/) const { return ""; }

 private:
  struct Column {
    std::size_t index = 0;
    int width = 0;
    bool flush_right = false;
  };

  std::string caption(const std::string& title) const {
    return title.empty() ? "" : (*this)(Paragraph{title, Tone::kStrong});
  }

  /// The columns in groups that fit the terminal, each starting with the first column.
  std::vector<std::vector<Column>> fitted(const std::vector<Column>& columns) const {
    const int gap = display_width(kIndent);
    std::vector<std::vector<Column>> parts(1);
    int used = 0;
    for (const Column& column : columns) {
      if (style_.width && parts.back().size() > 1 && used + gap + column.width > *style_.width) {
        parts.push_back({columns.front()});
        used = gap + columns.front().width;
      }
      parts.back().push_back(column);
      used += gap + column.width;
    }
    return parts;
  }

  std::string lines_of(const Table& table, const std::vector<Value>& header, const std::vector<Column>& columns) const {
    std::vector<Value> rule(table.width());
    for (const Column& column : columns) rule[column.index] = Value(repeated("─", column.width)).in(Tone::kFaint);
    std::string text = header.empty() ? "" : line(header, columns) + line(rule, columns);
    for (const std::vector<Value>& row : table.rows) text += line(row, columns);
    return table.totals.empty() ? text : text + line(rule, columns) + line(table.totals, columns);
  }

  std::string line(const std::vector<Value>& row, const std::vector<Column>& columns) const {
    std::string text;
    for (const Column& column : columns) {
      const Value& value = row.at(column.index);
      const std::string gap = repeated(" ", column.width - display_width(printable(value.text)));
      const std::string cell = style_.paint(value.text, value.tone);
      text.append(kIndent).append(column.flush_right ? gap + cell : cell + gap);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    return text + "\n";
  }

  const TerminalStyle& style_;
};

}  // namespace

std::string TerminalStyle::paint(std::string_view text, Tone tone) const {
  constexpr std::array<std::string_view, 5> kCodes{"", "1", "2", "1;32", "1;31"};
  if (!color || tone == Tone::kPlain || text.empty()) return printable(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<std::size_t>(tone)), printable(text));
}

std::string to_terminal(const Document& document, const TerminalStyle& style) {
  std::string text = style.paint(document.title, Tone::kStrong) + "\n";
  if (!document.subtitle.empty()) text += printable(document.subtitle) + "\n";
  for (const Section& section : document.sections) {
    std::vector<std::string> blocks;
    for (const Block& block : section.blocks) blocks.push_back(std::visit(TerminalWriter(style), block));
    std::erase(blocks, "");
    text += "\n" + (section.title.empty() ? "" : style.paint(section.title, Tone::kStrong) + "\n");
    text += joined(blocks, "\n");
  }
  return text;
}

}  // namespace reelmath
