#include "document/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <map>
#include "support/text.hpp"

namespace reelmath {
namespace {

constexpr double kChartWidth = 560;
constexpr std::array<std::string_view, 12> kPalette{"#1f5fa8", "#e08a1e", "#2e8b57", "#b8413a", "#7a5aa6", "#8c6d46",
                                                    "#d673a8", "#6b7785", "#a5a829", "#2aa5b8", "#9cc3ea", "#f2cf8f"};

std::string palette_color(std::size_t index) {
  return index < kPalette.size() ? std::string(kPalette.at(index)) : fmt::format("hsl({},55%,60%)", index * 47 % 360);
}

std::string svg_text(double x, double y, std::string_view anchor, std::string_view text) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor, html_text(text));
}

std::string svg_figure(const std::string& title, double width, double height, const std::string& drawing) {
  return fmt::format(R"(<figcaption>{0}</figcaption><svg viewBox="0 0 {1} {2}" role="img" aria-label="{0}">{3}</svg>)",
                     html_text(title), width, height, drawing);
}

std::string shortened(std::string_view text, int width) {
  if (display_width(text) <= width) return std::string(text);
  std::string start;
  while (display_width(start) < width - 1) {
    const std::string_view before = text;
    take_character(text);
    start += before.substr(0, before.size() - text.size());
  }
  return start + "…";
}

/// Each key's own colour where that is a plain name or hex code that no other key has taken.
std::vector<std::string> key_colors(const std::vector<StripChart::Key>& keys) {
  std::vector<std::string> colors;
  std::set<std::string> taken{""};
  std::size_t spare = 0;
  for (const StripChart::Key& key : keys) {
    const std::string own = lower_case(key.color);
    const bool plain = own.find_first_not_of("#0123456789abcdefghijklmnopqrstuvwxyz") == std::string::npos;
    colors.push_back(plain && taken.insert(own).second ? own : palette_color(spare++));
  }
  return colors;
}

/// The plot inside a chart, with a vertical scale of round steps.
struct Frame {
  static constexpr double kLeft = 56;
  static constexpr double kRight = kChartWidth - 24;
  static constexpr double kTop = 10;
  static constexpr double kBottom = 230;

  void include(double value, double margin) {
    low = std::min(low, std::max(0.0, value - margin));
    high = std::max(high, value + margin);
  }

  /// Once every value is included.
  void round_off(double least_span) {
    const double span = std::max(high - low, least_span);
    step = std::pow(10.0, std::floor(std::log10(span / 3)));
    for (const double factor : {2.0, 2.5}) step *= span / step > 7 ? factor : 1;
    low = std::floor(low / step) * step;
    high = std::max(std::ceil(high / step) * step, low + step);
  }

  double y(double value) const { return kBottom - (kBottom - kTop) * (std::max(value, low) - low) / (high - low); }

  std::string grid(bool in_percent) const {
    std::string drawing;
    const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step * (in_percent ? 100 : 1)) - 1e-9)));
    for (int i = 0; low + i * step < high + step / 2; ++i) {
      const double value = low + i * step;
      drawing += fmt::format(R"(<path d="M{} {:.1f}H{}" stroke="#d9dee6"/>)", kLeft, y(value), kRight);
      drawing += svg_text(kLeft - 6, y(value) + 4, "end",
                          (in_percent ? percent(value, decimals) : fixed(value, decimals)).text);
    }
    return drawing;
  }

  double low = HUGE_VAL;
  double high = 0;
  double step = 1;
};

/// Maps a funnel's rounds and RTPs to the picture.
struct FunnelFrame : Frame {
  explicit FunnelFrame(const std::vector<FunnelChart::Point>& points)
      : first(std::log10(points.front().rounds)), last(std::log10(points.back().rounds)) {
    for (const FunnelChart::Point& point : points) include(point.rtp, point.margin);
    round_off(1e-6);
  }

  double x(double rounds) const { return kLeft + (kRight - kLeft) * (std::log10(rounds) - first) / (last - first); }
  std::string point(double rounds, double rtp) const { return fmt::format("{:.1f},{:.1f} ", x(rounds), y(rtp)); }

  std::string axes() const {
    std::string drawing = grid(true);
    for (int power = static_cast<int>(std::ceil(first - 1e-9)); power <= last + 1e-9; ++power) {
      constexpr std::array<std::string_view, 7> kSuffixes{"", "k", "M", "G", "T", "P", "E"};
      const std::string label = "1" + repeated("0", power % 3).append(kSuffixes.at(power / 3));
      drawing += svg_text(x(std::pow(10.0, power)), kBottom + 18, "middle", label);
    }
    return drawing + svg_text((kLeft + kRight) / 2, kBottom + 36, "middle", "Rounds");
  }

  double first;
  double last;
};

std::string legend_entry(const std::string& color, const std::string& label) {
  return fmt::format(R"(<span><i style="background:{}"></i>{}</span>)", color, html_text(label));
}

/// Where each step lies, from 0 to 1: by its value if all are numbers, and else evenly.
std::vector<double> step_places(const std::vector<std::string>& steps) {
  const bool are_numbers = std::ranges::all_of(steps, [](const auto& step) { return parse_number(step).has_value(); });
  std::vector<double> places(steps.size());
  for (std::size_t i = 0; i < steps.size(); ++i)
    places[i] = are_numbers ? parse_number(steps[i]).value_or(0) : static_cast<double>(i);
  const auto [least, most] = std::ranges::minmax(places);
  for (double& place : places) place = most > least ? (place - least) / (most - least) : 0.5;
  return places;
}

}  // namespace

std::string html_figure(const BarChart& chart) {
  constexpr double kRowHeight = 20;
  constexpr int kLongestLabel = 28;
  int label_width = 0;
  for (const BarChart::Bar& bar : chart.bars) label_width = std::max(label_width, display_width(bar.label));
  const double left = 12 + 7.2 * std::min(label_width, kLongestLabel);
  const std::vector<double> shares = bar_shares(chart);
  std::string drawing;
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const BarChart::Bar& bar = chart.bars[i];
    const double top = kRowHeight * static_cast<double>(i);
    const double length = shares[i] * (kChartWidth - left - 100);
    drawing += svg_text(left - 8, top + 14, "end", shortened(bar.label, kLongestLabel));
    drawing += fmt::format(R"(<rect x="{:.1f}" y="{}" width="{:.1f}" height="14" fill="{}"/>)", left, top + 3, length,
                           palette_color(bar.group));
    drawing += svg_text(left + length + 6, top + 14, "start", bar.text);
  }
  const double height = kRowHeight * static_cast<double>(shares.size());
  return "<figure>" + svg_figure(chart.title, kChartWidth, height, drawing) + "</figure>\n";
}

std::string html_figure(const FunnelChart& chart) {
  if (chart.points.size() < 2 || chart.points.front().rounds >= chart.points.back().rounds) return "";
  const FunnelFrame frame(chart.points);
  std::string upper;
  std::string lower;
  std::string middle;
  for (const FunnelChart::Point& point : chart.points) {
    upper += frame.point(point.rounds, point.rtp + point.margin);
    lower.insert(0, frame.point(point.rounds, point.rtp - point.margin));
    middle += frame.point(point.rounds, point.rtp);
  }
  const std::string drawing =
      frame.axes() + fmt::format(R"(<polygon points="{0}{1}" fill="{3}" fill-opacity=".2"/>)"
                                 R"(<polyline points="{2}" fill="none" stroke="{3}" stroke-width="2"/>)",
                                 upper, lower, middle, kPalette[0]);
  return "<figure>" + svg_figure(chart.title, kChartWidth, FunnelFrame::kBottom + 42, drawing) + "</figure>\n";
}

std::string html_figure(const CurveChart& chart) {
  constexpr int kSteps = 240;
  const auto x = [](double share) { return Frame::kLeft + share * (Frame::kRight - Frame::kLeft); };
  const auto y = [](double chance) { return Frame::kBottom - chance * (Frame::kBottom - Frame::kTop); };
  std::string drawing = svg_text(x(0.5), Frame::kBottom + 36, "middle", "Rounds");
  for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    drawing += fmt::format(R"(<path d="M{} {:.1f}H{}" stroke="#d9dee6"/>)", x(0), y(share), x(1));
    drawing += svg_text(x(0) - 6, y(share) + 4, "end", percent(share, 0).text);
    drawing +=
        svg_text(x(share), Frame::kBottom + 18, "middle", amount(share * static_cast<double>(chart.rounds())).text);
  }
  std::string legend;
  for (std::size_t i = 0; i < chart.curves.size(); ++i) {
    std::string points;
    for (int step = 0; step <= kSteps; ++step) {
      points +=
          fmt::format("{:.1f},{:.1f} ", x(static_cast<double>(step) / kSteps), y(chart.curves[i].at(step, kSteps)));
    }
    drawing +=
        fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2"/>)", points, palette_color(i));
    legend += legend_entry(palette_color(i), chart.curves[i].label);
  }
  return fmt::format("<figure>{}<div class=\"legend\">{}</div></figure>\n",
                     svg_figure(chart.title, kChartWidth, Frame::kBottom + 42, drawing), legend);
}

std::string html_figure(const SweepChart& chart) {
  constexpr double kRoomForLabel = 0.12;
  Frame frame;
  bool in_percent = false;
  for (const SweepChart::Line& line : chart.lines) {
    for (const Value& point : line.points) {
      if (point.number) frame.include(*point.number, point.margin.value_or(0));
      in_percent = in_percent || point.format == Value::Format::kPercent;
    }
  }
  frame.round_off(1e-3);
  const std::vector<double> places = step_places(chart.steps);
  std::multimap<double, std::size_t> in_order;
  for (std::size_t step = 0; step < places.size(); ++step) in_order.emplace(places[step], step);
  const auto x = [](double place) { return Frame::kLeft + 16 + place * (Frame::kRight - Frame::kLeft - 32); };
  std::string drawing =
      frame.grid(in_percent) + svg_text(x(0.5), Frame::kBottom + 36, "middle", shortened(chart.axis, 70));
  double free_from = 0;
  for (const auto& [place, step] : in_order) {
    if (place < free_from) continue;
    drawing += svg_text(x(place), Frame::kBottom + 18, "middle", shortened(chart.steps[step], 9));
    free_from = place + kRoomForLabel;
  }
  std::string legend;
  for (std::size_t i = 0; i < chart.lines.size(); ++i) {
    const auto& [label, points] = chart.lines[i];
    std::string course;
    drawing += fmt::format(R"(<g stroke="{0}" fill="{0}">)", palette_color(i));
    for (const auto& [place, step] : in_order) {
      const Value point = step < points.size() ? points[step] : Value();
      if (!point.number) continue;
      const double margin = point.margin.value_or(0);
      course += fmt::format("{:.1f},{:.1f} ", x(place), frame.y(*point.number));
      drawing += fmt::format(R"(<path d="M{0:.1f} {1:.1f}V{2:.1f}"/><circle cx="{0:.1f}" cy="{3:.1f}" r="3">)"
                             "<title>{4}: {5}</title></circle>",
                             x(place), frame.y(*point.number - margin), frame.y(*point.number + margin),
                             frame.y(*point.number), html_text(chart.steps[step]), html_text(point.text));
    }
    drawing += fmt::format(R"(<polyline points="{}" fill="none" stroke-width="2"/></g>)", course);
    legend += legend_entry(palette_color(i), label);
  }
  return fmt::format("<figure>{}<div class=\"legend\">{}</div></figure>\n",
                     svg_figure(chart.title, kChartWidth, Frame::kBottom + 42, drawing), legend);
}

std::string html_figure(const StripChart& chart) {
  constexpr double kWidth = 1100;
  constexpr double kLeft = 52;
  constexpr double kRowHeight = 30;
  const std::vector<std::string> colors = key_colors(chart.keys);
  std::string drawing;
  double top = 0;
  for (const auto& [label, pieces] : chart.rows) {
    drawing += svg_text(0, top + 18, "start", label);
    double left = kLeft;
    for (std::size_t place = 0; place < pieces.size(); ++place) {
      const auto [key, share] = pieces[place];
      const double width = (kWidth - kLeft - 1) * share;
      drawing += fmt::format(R"(<rect x="{:.2f}" y="{}" width="{:.2f}" height="24" fill="{}" stroke="#5d6878" )"
                             R"(stroke-width="{:.2f}"><title>{}: {}</title></rect>)",
                             left, top + 2, width, colors[key], std::min(0.5, width / 12), place,
                             html_text(chart.keys[key].name));
      left += width;
    }
    top += kRowHeight;
  }
  std::string legend;
  for (std::size_t i = 0; i < colors.size(); ++i) {
    legend += legend_entry(colors[i], chart.keys[i].name);
  }
  return fmt::format("<figure class=\"strips\">{}<div class=\"legend\">{}</div></figure>\n",
                     svg_figure(chart.title, kWidth, top, drawing), legend);
}

}  // namespace reelmath
