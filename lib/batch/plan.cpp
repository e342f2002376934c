#include "batch/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <set>

#include "formats/catalogue.hpp"
#include "formats/machine_edits.hpp"
#include "formats/sha256.hpp"
#include "formats/shipped_machines.hpp"
#include "simulate/streams.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/share.hpp"
#include "support/text.hpp"

namespace reelmath::batch {
namespace {

constexpr std::size_t kMostTasks = 1'000'000;

Plan overridden(Plan plan, const Plan& given) {
  const auto take = [&](auto... members) { ((plan.*members = given.*members ? given.*members : plan.*members), ...); };
  const auto take_lists = [&](auto... members) {
    ((plan.*members = (given.*members).empty() ? plan.*members : given.*members), ...);
  };
  take(&Plan::command, &Plan::rounds, &Plan::precision, &Plan::claims);
  take_lists(&Plan::variants, &Plan::bets, &Plan::lines, &Plan::coins, &Plan::seeds, &Plan::choose, &Plan::set,
             &Plan::jurisdictions);
  plan.encoding = given.encoding;
  return plan;
}

std::vector<std::string> machine_files(const std::string& path, const std::string& job_file) {
  if (path == "-") throw InputError("a batch reads its machines from files, not from stdin");
  std::error_code missing;
  if (shipped_machine(path) != nullptr || !std::filesystem::is_directory(path, missing)) return {path};
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(path)) {
    const bool hidden = entry.path().filename().string().starts_with('.');
    if (std::filesystem::equivalent(entry.path(), job_file, missing)) continue;
    if (!hidden && !entry.is_directory() && extension_of(entry.path()) == ".json") files.push_back(entry.path());
  }
  if (files.empty()) throw InputError("there is no .json file in the folder " + path);
  std::ranges::sort(files);
  return files;
}

/// The task that a plan's others are copies of, with the flags that they all have.
Task common_task(const Plan& plan) {
  Task task{.command = plan.command.value_or("analyze"),
            .seeks_precision = plan.precision.has_value(),
            .encoding = plan.encoding};
  if (task.command != "analyze" && task.command != "simulate" && task.command != "check") {
    throw InputError("a batch runs analyze, simulate or check, not " + in_quotes(task.command));
  }
  if (plan.precision && task.command != "simulate") throw InputError("a precision needs the command simulate");
  if ((plan.claims || !plan.jurisdictions.empty()) && task.command != "check") {
    throw InputError("claims and jurisdictions need the command check");
  }
  if (plan.rounds) task.flags.push_back(fmt::format("--rounds={}", *plan.rounds));
  if (plan.precision) task.flags.push_back("--precision=" + percentage_text(*plan.precision));
  if (plan.claims) task.flags.push_back("--claims=" + *plan.claims);
  for (const std::string& name : plan.jurisdictions) task.flags.push_back("--jurisdiction=" + name);
  if (plan.encoding != Encoding()) task.flags.push_back("--encoding=" + plan.encoding.name());
  return task;
}

/// What a result depends on beside its machine and flags.
std::string other_inputs(const Plan& plan) {
  std::string inputs = fmt::format("{} {}", REELMATH_VERSION, kSamplingVersion);
  if (plan.claims) inputs += sha256_of(read_file(*plan.claims));
  for (const std::string& name : plan.jurisdictions) {
    if (std::filesystem::is_regular_file(name)) inputs += sha256_of(read_file(name));
  }
  return inputs;
}

/// Replaces each task by one for each value.
template <typename T>
void multiply(std::vector<Task>& tasks, std::string_view flag, const std::vector<T>& values, const auto& set) {
  if (values.empty()) return;
  if (tasks.size() * values.size() > kMostTasks) throw InputError("a batch has at most " + counted(kMostTasks, "job"));
  std::vector<Task> product;
  for (const Task& task : tasks) {
    for (const T& value : values) {
      Task& copy = product.emplace_back(task);
      const auto given = std::optional(value);
      if (!given) continue;
      set(copy, *given);
      copy.flags.push_back(fmt::format("--{}={}", flag, *given));
      copy.name += fmt::format("-{}-{}", flag, *given);
    }
  }
  tasks = std::move(product);
}

/// For each path, in the order given, its overrides.
std::vector<std::vector<std::string>> sweeps_of(const Plan& plan) {
  std::vector<JsonPath> paths;
  std::vector<std::vector<std::string>> sweeps;
  for (const std::string& typed : plan.set) {
    for (const Override& change : Override::parse_sweep(typed)) {
      const std::size_t place = std::ranges::find(paths, change.path) - paths.begin();
      if (place == paths.size()) paths.push_back(change.path);
      sweeps.resize(paths.size());
      sweeps[place].push_back(change.text());
    }
  }
  return sweeps;
}

/// A variant may bring choices to logic that has none.
bool may_have_choices(const Machine& machine) {
  return !machine.declarations.choices.empty() || !machine.variants.empty();
}

void add_strategy(Task& task, const std::vector<std::string>& words) {
  task.settings.choose = words;
  for (const std::string& word : words) {
    task.flags.push_back("--choose=" + word);
    task.name += "-" + word;
  }
}

/// A name that is safe in any file system and shell.
std::string file_stem(std::string words) {
  constexpr std::size_t kLongest = 120;
  words.resize(std::min(words.size(), kLongest));
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-';
  };
  std::ranges::replace_if(words, std::not_fn(is_plain), '_');
  return words;
}

std::vector<Task> tasks_of(const Plan& plan, const std::string& path, const std::string& inputs) {
  std::vector tasks{common_task(plan)};
  tasks[0].machine = path;
  tasks[0].name = std::filesystem::path(path).stem().string() + "-" + tasks[0].command;
  Machine machine;
  try {
    machine = load_machine(path, {}, plan.encoding);
  } catch (const InputError& error) {
    return {Task{.command = tasks[0].command, .machine = path, .error = error.what()}};
  }
  std::vector<std::optional<std::string>> every_bet(1);
  for (const Bet& bet : machine.bets) every_bet.emplace_back(bet.name);
  multiply(tasks, "variant", plan.variants.all ? versions_of(machine) : plan.variants.names,
           [](Task& task, const std::string& name) { task.variant = name; });
  multiply(tasks, "bet", plan.bets.all ? every_bet : plan.bets.names,
           [](Task& task, const std::string& name) { task.settings.bet = name; });
  multiply(tasks, "lines", plan.lines, [](Task& task, std::uint64_t n) { task.settings.lines = static_cast<int>(n); });
  multiply(tasks, "coins", plan.coins, [](Task& task, std::uint64_t n) { task.settings.coins = static_cast<int>(n); });
  multiply(tasks, "seed", plan.seeds, [](Task& task, std::uint64_t seed) { task.seed = seed; });
  for (const std::vector<std::string>& sweep : sweeps_of(plan))
    multiply(tasks, "set", sweep, [](Task& task, const std::string& change) { task.settings.set.push_back(change); });
  for (Task& task : tasks) {
    if (may_have_choices(machine)) add_strategy(task, plan.choose);
    task.sha256 = machine.sha256;
    const std::string hash = sha256_of(joined({inputs, task.command, task.sha256, joined(task.flags, "\n")}, "\n"));
    task.name = fmt::format("{}-{:.12}", file_stem(task.name), hash);
  }
  return tasks;
}

}  // namespace

std::vector<Task> plan_tasks(const Plan& given) {
  std::vector<Task> tasks;
  std::set<std::string> names;
  for (const std::string& source : given.machines) {
    const std::optional<Plan> job = source == "-" ? std::nullopt : read_job_file(source, given.encoding);
    const Plan plan = overridden(job.value_or(Plan{.machines = {source}}), given);
    const std::string inputs = other_inputs(plan);
    for (const std::string& entry : plan.machines) {
      for (const std::string& path : machine_files(entry, source)) {
        for (Task& task : tasks_of(plan, path, inputs)) {
          if (task.name.empty() || names.insert(task.name).second) tasks.push_back(std::move(task));
        }
      }
    }
  }
  return tasks;
}

}  // namespace reelmath::batch
