#include "batch/results.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <map>
#include <set>

#include "batch/sweep.hpp"
#include "document/writers.hpp"
#include "formats/json/parser.hpp"
#include "formats/json/writer.hpp"
#include "formats/machine_edits.hpp"
#include "formats/table/delimited.hpp"
#include "report/wording.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace reelmath::batch {
namespace {

Outcome outcome_of(const Task& task, const Json& result) {
  const auto number = [](const Json* value) {
    return value != nullptr && value->is_number() ? parse_number(value->text()) : std::nullopt;
  };
  const auto figure = [&](const std::string& key) -> std::optional<Figure> {
    const std::optional<double> value = number(result.find(key));
    if (!value) return std::nullopt;
    Figure found{*value, number(result.find(key + "_std_error"))};
    if (const Json* ends = result.find(key + "_interval");
        ends != nullptr && ends->is_array() && ends->items().size() == 2)
      found.interval = {number(&ends->items().front()).value_or(0), number(&ends->items().back()).value_or(HUGE_VAL)};
    return found;
  };
  const Json* ok = result.find("ok");
  const Json* method = result.find("method");
  if (ok != nullptr && ok->is_null()) return {task, Outcome::Status::kUndecided};
  if (ok != nullptr) return {task, *ok == Json::boolean(true) ? Outcome::Status::kOk : Outcome::Status::kNotMet};
  if (method == nullptr || !method->is_string()) return {task};
  return {task, Outcome::Status::kOk, method->text(), figure("rtp"), figure("hit_frequency"), figure("std_dev")};
}

std::string status_name(Outcome::Status status) {
  constexpr std::array kNames{"pending", "ok", "not met", "undecided", "error"};
  return kNames.at(static_cast<std::size_t>(status));
}

/// Calls a machine by its file's name, or by its path where two folders have that name.
class MachineNames {
 public:
  explicit MachineNames(const std::vector<Outcome>& outcomes) {
    for (const Outcome& outcome : outcomes) paths_[file_name(outcome.task)].insert(outcome.task.machine);
  }
  std::string of(const Task& task) const {
    const std::string name = file_name(task);
    return printable(paths_.at(name).size() > 1 ? task.machine : name);
  }

 private:
  static std::string file_name(const Task& task) { return std::filesystem::path(task.machine).filename().string(); }

  std::map<std::string, std::set<std::string>> paths_;
};

/// A row of the summary, for programs.
Json summary_row(const Outcome& outcome, const std::string& machine, bool with_strategy) {
  const Task& task = outcome.task;
  const auto text = [](const std::optional<std::string>& words) { return words ? Json::string(*words) : Json(); };
  const auto number = [](const auto& value) { return value ? Json::number(fmt::format("{}", *value)) : Json(); };
  const auto value_of = [&](const std::optional<Figure>& figure) { return figure ? number(&figure->value) : Json(); };
  const auto error_of = [&](const std::optional<Figure>& figure) {
    return figure ? number(figure->std_error) : Json();
  };
  Json row = Json::object();
  row.set("machine", Json::string(machine));
  row.set("command", Json::string(task.command));
  row.set("variant", text(task.variant));
  row.set("bet", text(task.settings.bet));
  row.set("lines", number(task.settings.lines));
  row.set("coins", Json::integer(task.settings.coins));
  row.set("seed", number(task.seed));
  row.set("status", Json::string(status_name(outcome.status)));
  row.set("method", text(outcome.method));
  row.set("rtp", value_of(outcome.rtp));
  row.set("rtp_std_error", error_of(outcome.rtp));
  row.set("hit_frequency", value_of(outcome.hit_frequency));
  row.set("std_dev", value_of(outcome.std_dev));
  row.set("result", outcome.has_result() ? Json::string(task.name + ".json") : Json());
  row.set("error", task.error.empty() ? Json() : Json::string(printable(split(task.error, '\n').front())));
  row.set("hit_frequency_std_error", error_of(outcome.hit_frequency));
  row.set("std_dev_std_error", error_of(outcome.std_dev));
  const std::optional<Interval> ends = outcome.rtp.value_or(Figure()).interval;
  row.set("rtp_low", ends ? number(&ends->low) : Json());
  row.set("rtp_high", ends ? number(&ends->high) : Json());
  if (with_strategy)
    row.set("choose", task.settings.choose.empty() ? Json() : Json::string(joined(task.settings.choose)));
  return row;
}

bool any_has_strategy(const std::vector<Outcome>& outcomes) {
  return std::ranges::any_of(outcomes, [](const Outcome& outcome) { return !outcome.task.settings.choose.empty(); });
}

std::vector<Task> tasks_in(const std::vector<Outcome>& outcomes) {
  std::vector<Task> tasks(outcomes.size());
  std::ranges::transform(outcomes, tasks.begin(), &Outcome::task);
  return tasks;
}

/// The summary under a chart of each figure.
Document sweep_page(const std::vector<Outcome>& outcomes, const std::string& path) {
  const MachineNames names(outcomes);
  std::vector<std::string> machines(outcomes.size());
  std::ranges::transform(outcomes, machines.begin(), [&](const Outcome& outcome) { return names.of(outcome.task); });
  const Document summary = summary_document(outcomes);
  Document page{.title = path, .subtitle = summary.subtitle, .kind = "Sweep"};
  page.add(sweep_section(outcomes, machines, path));
  page.add(summary.sections.front());
  return page;
}

std::string summary_csv(const std::vector<Outcome>& outcomes) {
  const bool with_strategy = any_has_strategy(outcomes);
  const std::vector<std::string> paths = set_paths(tasks_in(outcomes));
  std::vector<std::string> fields;
  const Json headings = summary_row({}, "", with_strategy);
  for (const Json::Member& member : headings.members()) fields.push_back(member.key);
  for (const std::string& path : paths) fields.push_back(csv_text_field("set." + path));
  std::string text = joined(fields, ",") + "\n";
  const MachineNames names(outcomes);
  for (const Outcome& outcome : outcomes) {
    fields.clear();
    const Json row = summary_row(outcome, names.of(outcome.task), with_strategy);
    for (const Json::Member& member : row.members()) {
      const Json& value = member.value;
      fields.push_back(value.is_string() ? csv_text_field(value.text()) : value.text());
      if (value.is_null()) fields.back().clear();
    }
    for (const std::string& path : paths) {
      const Value value = set_value(outcome.task, path);
      fields.push_back(value.number ? value.text : csv_text_field(value.text));
    }
    text += joined(fields, ",") + "\n";
  }
  return text;
}

}  // namespace

std::string ResultFolder::path_of(const Task& task, std::string_view extension) const {
  return (path_ / task.name).string().append(extension);
}

Outcome ResultFolder::look_up(const Task& task) const {
  if (!task.error.empty()) return {task, Outcome::Status::kError};
  try {
    return outcome_of(task, parse_json(read_file(path_of(task, ".json")), task.name));
  } catch (const InputError&) {
    return {task};  // missing or damaged, so to be run
  }
}

Outcome ResultFolder::store(const Task& task, std::string_view result) const {
  Outcome outcome = outcome_of(task, parse_json(result, task.name));
  if (result.find(task.sha256) == std::string_view::npos) {
    outcome = {task};
    outcome.fail(task.machine + " was changed while the batch ran");
  } else {
    write_file(path_of(task, ".json"), result);
  }
  return outcome;
}

void ResultFolder::write_summaries(const std::vector<Outcome>& outcomes) const {
  write_file(path_ / "summary.csv", summary_csv(outcomes));
  write_file(path_ / "summary.json", summary_json(outcomes));
  if (const auto swept = swept_path(tasks_in(outcomes)))
    write_file(path_ / kSweepPage, to_html(sweep_page(outcomes, *swept)));
}

std::string summary_json(const std::vector<Outcome>& outcomes) {
  const bool with_strategy = any_has_strategy(outcomes);
  const MachineNames names(outcomes);
  JsonWriter json(JsonStyle{.levels_on_lines = 2});
  json.field("schema", 1);
  json.key("jobs").array(outcomes, [&](const Outcome& job) {
    Json row = summary_row(job, names.of(job.task), with_strategy);
    if (!job.task.settings.set.empty()) row.set("set", overrides_json(job.task.settings.set));
    json.value(row);
  });
  return json.finish();
}

Document summary_document(const std::vector<Outcome>& outcomes) {
  const MachineNames names(outcomes);
  Table table{.header = {"Machine", "Game", "Seed", "Method", "RTP", "Hit freq.", "Std dev", "Status"}};
  const std::vector<std::string> paths = set_paths(tasks_in(outcomes));
  table.header.insert(table.header.begin() + 2, paths.begin(), paths.end());
  for (const Outcome& outcome : outcomes) {
    const Task& task = outcome.task;
    const Tone tone = outcome.status == Outcome::Status::kOk ? Tone::kGood : Tone::kBad;
    Settings stake = task.settings;
    stake.set.clear();
    table.rows.push_back({names.of(task), report::describe_settings(stake, task.variant),
                          task.seed ? Value(std::to_string(*task.seed)) : Value(), outcome.method.value_or(""),
                          outcome.rtp ? percent(*outcome.rtp) : Value(),
                          outcome.hit_frequency ? percent(*outcome.hit_frequency) : Value(),
                          outcome.std_dev ? fixed(*outcome.std_dev, 4) : Value(),
                          Value(status_name(outcome.status)).in(tone)});
    std::vector<Value>& row = table.rows.back();
    for (int column = 2; const std::string& path : paths) row.insert(row.begin() + column++, set_value(task, path));
  }
  Section section{"Results"};
  section.add(std::move(table));
  return {.title = "Batch", .subtitle = counted(outcomes.size(), "job"), .sections = {std::move(section)}};
}

}  // namespace reelmath::batch
