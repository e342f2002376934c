#include "batch/round_log.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/json/writer.hpp"
#include "formats/table/delimited.hpp"
#include "formats/variables_json.hpp"
#include "report/round/round.hpp"
#include "simulate/streams.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"
#include "support/wording.hpp"

namespace reelmath::batch {
namespace {

constexpr std::uint64_t kLoggedBlocksPerThread = 16;

}  // namespace

RoundLog::RoundLog(const Game& game, SimulationOptions run, LogOptions options, const RunControl& control)
    : game_(game),
      run_(std::move(run)),
      options_(std::move(options)),
      control_(control),
      filter_(game_, options_.wanted),
      simulator_(game_, run_.seed, run_.kernel, {.threads = control.threads, .stop = control.stop}),
      spin_log_(game, options_.format == LogOptions::Format::kJsonLines, false),
      file_(options_.path) {
  if (options_.has_every_spin) file_.write(spin_log_.header());
  if (!options_.has_every_spin && options_.format == LogOptions::Format::kCsv)
    file_.write("index,stops,win,spins,reel_set\n");
}

Pauses RoundLog::pauses() {
  return {.on_pause = [this](const Stretch& stretch) { catch_up(stretch); },
          .every_blocks =
              (options_.has_every_spin ? 1 : kLoggedBlocksPerThread) * static_cast<std::uint64_t>(control_.threads)};
}

void RoundLog::catch_up(const Stretch& stretch) {
  const std::uint64_t first = std::max(logged_end_, stretch.first);
  const std::uint64_t end = stretch.end();
  std::vector<std::optional<std::string>> blocks((end - first + kBlockRounds - 1) / kBlockRounds);
  std::vector check_stop(control_.threads, StopCheck(control_.stop));
  run_tasks(blocks.size(), control_.threads, [&](int worker, std::uint64_t block) {
    const std::uint64_t start = first + block * kBlockRounds;
    try {
      check_stop[worker]();
      blocks[block] = block_lines(worker, start, std::min(end, start + kBlockRounds));
    } catch (const Interrupted&) {
      return false;
    }
    return true;
  });
  logged_end_ = first;
  for (const std::optional<std::string>& lines : blocks) {
    if (!lines)
      return control_.note(fmt::format("the log was stopped too, before round {}", with_separators(logged_end_)));
    file_.write(*lines);
    logged_end_ = std::min(end, logged_end_ + kBlockRounds);
  }
}

std::string RoundLog::block_lines(int worker, std::uint64_t first, std::uint64_t end) {
  std::string lines;
  const std::vector<int> candidates =
      filter_.candidates(simulator_, worker, first / kBlockRounds, static_cast<int>(end - first));
  if (candidates.empty()) return lines;
  Replay replay(game_, run_.seed, 0, StopCheck(control_.stop));
  if (!options_.has_every_spin && options_.format == LogOptions::Format::kCsv) replay.set_detail(Detail::kResults);
  std::vector<Script> draws;
  if (options_.has_every_spin) {
    replay.watch_draws([&](int spin, const DrawName& name, std::size_t option) {
      draws.resize(spin + 1);
      draws.back()[name] = option;
    });
  }
  for (const int candidate : candidates) {
    const std::uint64_t index = first + candidate;
    replay.go_to(index, simulator_, worker);
    draws.clear();
    const Round round = replay.next();
    if (!filter_.passes(round)) continue;
    draws.resize(round.spins.size());
    lines += options_.has_every_spin ? spin_log_.lines_of(game_, round, draws, index) : line_of(round, index);
  }
  return lines;
}

std::string RoundLog::line_of(const Round& round, std::uint64_t index) const {
  const Spin& paid = round.spins.front();
  const std::string& set = game_.mode(paid.mode).reel_sets.values[paid.reel_set].name;
  const double win = game_.to_double(round.win);
  if (options_.format == LogOptions::Format::kCsv) {
    std::vector<std::string> stops;
    for (const std::optional<Stop>& stop : paid.stops) stops.push_back(stop ? std::to_string(stop->value()) : "?");
    return fmt::format("{},{},{},{},{}\n", index, joined(stops, " "), win, round.spins.size(), csv_text_field(set));
  }
  JsonWriter json(JsonStyle{});
  json.field("index", index);
  json.key("stops").array(paid.stops);
  if (game_.mode(paid.mode).top_reel) json.field("top_stop", paid.top_stop);
  json.field("win", win);
  json.field("spins", round.spins.size());
  json.field("reel_set", set.empty() ? std::nullopt : std::optional<std::string_view>(set));
  if (game_.machine().has_logic()) {
    write_variables(json.key("vars"), game_.machine(), round.spins.back().variables);
    report::write_choices(json.key("choices"), game_, round.spins);
  }
  return json.finish();
}

}  // namespace reelmath::batch
