#pragma once

#include <variant>
#include <vector>

#include "document/value.hpp"

/// The one model from which every format is written. Its text is raw: each writer escapes it in its own way.
namespace reelmath {

struct Table {
  std::string title;
  std::vector<std::string> header;  // may be empty
  std::vector<std::vector<Value>> rows;
  std::vector<Value> totals;  // may be empty
  bool is_listing = false;    // each row is a line's number and its code, whose spaces matter

  std::size_t width() const;
  /// Whether the column holds numbers, and so is set flush right.
  bool is_numeric(std::size_t column) const;
  /// The rows of a listing as lines of text.
  std::vector<std::string> listed_lines() const;
  /// Calls `visit` with each row, the totals last.
  void each_row(const auto& visit) const {
    for (const std::vector<Value>& row : rows) visit(row);
    if (!totals.empty()) visit(totals);
  }
};

struct Paragraph {
  std::string text;
  Tone tone = Tone::kFaint;
};

struct BarChart {
  struct Bar {
    std::string label;
    double length = 0;
    std::string text;
    int group = 0;  // bars of one group share a colour
  };
  std::string title;
  std::vector<Bar> bars;
  bool logarithmic = false;
};

/// Each bar's length as a share of the longest.
std::vector<double> bar_shares(const BarChart& chart);

/// An RTP and its limits against the number of rounds.
struct FunnelChart {
  struct Point {
    double rounds = 0;
    double rtp = 0;
    double margin = 0;
  };
  std::string title;
  std::vector<Point> points;
};

/// Rows of coloured pieces, with a legend.
struct StripChart {
  struct Key {
    std::string name;
    std::string color;  // the one that it would like
  };
  struct Piece {
    int key = 0;
    double share = 0;  // of its row
  };
  struct Row {
    std::string label;
    std::vector<Piece> pieces;
  };
  std::string title;
  std::vector<Key> keys;
  std::vector<Row> rows;
};

/// Chances against the number of rounds.
struct CurveChart {
  struct Curve {
    std::string label;
    std::vector<double> chances;  // after 0, 1... rounds

    /// The chance at `step` of equal `steps` along the curve.
    double at(int step, int steps) const { return chances[(chances.size() - 1) * step / steps]; }
  };
  std::string title;
  std::vector<Curve> curves;  // at least one, and all of one length

  std::size_t rounds() const { return curves.front().chances.size() - 1; }
};

/// A figure against the values of a sweep. Only a page draws it, so a table goes with it.
struct SweepChart {
  struct Line {
    std::string label;
    std::vector<Value> points;  // by step; one without a number is a gap
  };
  std::string title;
  std::string axis;
  std::vector<std::string> steps;
  std::vector<Line> lines;
};

using Block = std::variant<Table, Paragraph, BarChart, FunnelChart, StripChart, CurveChart, SweepChart>;

struct Section {
  std::string title;
  std::vector<Block> blocks;

  /// Adds a table, dropping its empty columns and giving the margins of simulated figures columns of their own.
  void add(Table table);
  void note(std::string text, Tone tone = Tone::kFaint) { blocks.emplace_back(Paragraph{std::move(text), tone}); }
};

struct Document {
  std::string title;
  std::string subtitle;
  /// The few figures that a page shows first, each with its label.
  std::vector<std::pair<std::string, Value>> headlines;
  std::vector<Section> sections;
  std::string kind = "PAR sheet";  // what a page calls itself
  /// Whether a workbook sets its inputs apart, and the results that do not follow them.
  bool has_inputs = false;
  std::vector<Section> workings;  // that only a workbook has, for its formulas

  /// Adds a section unless it is empty.
  void add(Section section) {
    if (!section.blocks.empty()) sections.push_back(std::move(section));
  }
};

}  // namespace reelmath
