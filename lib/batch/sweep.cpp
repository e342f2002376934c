#include "batch/sweep.hpp"

#include <algorithm>
#include <set>

#include "formats/json/writer.hpp"
#include "formats/machine_edits.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace reelmath::batch {
namespace {

/// The item's place in the list, which it joins if it is new.
std::size_t place_among(std::vector<std::string>& items, const std::string& item) {
  const std::size_t place = std::ranges::find(items, item) - items.begin();
  if (place == items.size()) items.push_back(item);
  return place;
}

/// All that tells a task from others at the same step.
std::string line_label(const Task& task, const std::string& machine, const std::string& path) {
  Settings settings = task.settings;
  std::erase_if(settings.set, [&](const std::string& change) { return change.starts_with(path + "="); });
  return machine + ": " + report::describe_settings(settings, task.variant) +
         (task.seed ? ", seed " + std::to_string(*task.seed) : "") +
         (task.command == "analyze" ? "" : ", " + task.command);
}

}  // namespace

std::vector<std::string> set_paths(const std::vector<Task>& tasks) {
  std::vector<std::string> paths;
  for (const Task& task : tasks) {
    for (const std::string& change : task.settings.set) place_among(paths, path_text(Override::parse(change).path));
  }
  return paths;
}

Value set_value(const Task& task, const std::string& path) {
  const Json values = overrides_json(task.settings.set);
  const Json* value = values.find(path);
  if (value == nullptr) return {};
  Value cell(value->is_string() ? value->text() : one_line_json(*value));
  if (value->is_number()) cell.number = parse_number(value->text());
  return cell;
}

std::optional<std::string> swept_path(const std::vector<Task>& tasks) {
  std::optional<std::string> longest;
  std::size_t most = 1;
  for (const std::string& path : set_paths(tasks)) {
    std::set<std::string> values;
    for (const Task& task : tasks) values.insert(set_value(task, path).text);
    values.erase("");
    if (values.size() > most) longest = path;
    most = std::max(most, values.size());
  }
  return longest;
}

Section sweep_section(const std::vector<Outcome>& outcomes, const std::vector<std::string>& machines,
                      const std::string& path) {
  Section section{"Sweep"};
  for (const auto& [title, member] :
       {std::pair("RTP", &Outcome::rtp), std::pair("Hit frequency", &Outcome::hit_frequency),
        std::pair("Standard deviation", &Outcome::std_dev)}) {
    SweepChart chart{title, path};
    std::vector<std::string> labels;
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      const std::optional<Figure>& figure = outcomes[i].*member;
      const std::string value = set_value(outcomes[i].task, path).text;
      if (value.empty()) continue;
      const std::size_t step = place_among(chart.steps, value);
      if (!figure) continue;
      const std::size_t line = place_among(labels, line_label(outcomes[i].task, machines[i], path));
      if (line == chart.lines.size()) chart.lines.push_back({labels[line]});
      std::vector<Value>& points = chart.lines[line].points;
      points.resize(std::max(points.size(), step + 1));
      points[step] = member == &Outcome::std_dev ? fixed(*figure, 4) : percent(*figure);
    }
    if (!chart.lines.empty()) section.blocks.emplace_back(std::move(chart));
  }
  return section;
}

}  // namespace reelmath::batch
