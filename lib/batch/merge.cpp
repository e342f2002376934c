#include "batch/merge.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace reelmath::batch {

Catalogue Merger::catalogue() const {
  // The hash is of the file's bytes, whose encoding the text has lost.
  return Catalogue(sum_.machine_text, "the machine in " + first_file_)
      .known_as(sum_.identity.sha256, sum_.identity.settings.set);
}

void Merger::start_with(const SavedRun& part, const std::string& file_name) {
  sum_ = part;
  first_file_ = file_name;
  Machine machine = catalogue().machine(part.identity.variant);
  Settings settings = part.identity.settings;
  if (settings.lines == 0) settings.lines.reset();
  game_.emplace(std::move(machine), settings);
  sum_.stretch = {.tally = Tally(*game_)};
}

void Merger::require_same_run(const SavedRun& part, const std::string& file_name) const {
  std::optional<std::string> other = difference(part.identity, sum_.identity);
  if (!other && part.rounds != sum_.rounds) {
    other = fmt::format("another number of rounds ({}, not {})", with_separators(part.rounds),
                        with_separators(sum_.rounds));
  }
  if (!other && part.shard.count != sum_.shard.count) {
    other = fmt::format("another split ({} shards, not {}), so their rounds may overlap", part.shard.count,
                        sum_.shard.count);
  }
  if (other) throw InputError(fmt::format("{} does not go with {}: it has {}", file_name, first_file_, *other));
  if (const auto twin = added_.find(part.shard.index); twin != added_.end()) {
    throw InputError(
        fmt::format("{} overlaps {}: both are shard {}", file_name, twin->second.file_name, part.shard.to_string()));
  }
}

void Merger::add(SavedRun part, const std::string& file_name) {
  if (!game_) start_with(part, file_name);
  require_same_run(part, file_name);
  require_fit(part.stretch.tally, game(), file_name);
  sum_.stretch.tally.add(part.stretch.tally);
  Added& added = added_[part.shard.index] = {file_name, part.is_whole(), {}, part.stretch.last_mark()};
  added.marks = std::move(part.stretch.marks);
}

void Merger::add_file(const std::string& path, const Encoding& encoding) {
  add(read_saved_run(read_file(path), input_name(path), SavedRun::Kind::kPart, encoding), input_name(path));
}

std::optional<std::string> Merger::gaps() const {
  std::vector<std::uint64_t> missing;
  std::vector<std::string> clauses;
  for (std::uint64_t index = 0; index < sum_.shard.count; ++index) {
    const auto found = added_.find(index);
    if (found == added_.end()) {
      missing.push_back(index);
    } else if (!found->second.whole) {
      clauses.push_back(fmt::format("{} (shard {}) was stopped before its end", found->second.file_name, index));
    }
  }
  if (!missing.empty()) {
    const bool one = missing.size() == 1;
    clauses.push_back(fmt::format("{} {} of {} {} missing from the run of {}", one ? "shard" : "shards",
                                  as_ranges(missing), sum_.shard.count, one ? "is" : "are", first_file_));
  }
  return clauses.empty() ? std::nullopt : std::optional(joined(clauses, "; "));
}

Result Merger::result() const {
  Stretch stretch = sum_.stretch;
  if (stretch.tally.rounds == 0) throw InputError("the parts hold no rounds");
  const bool partial = gaps().has_value();
  Stretch::Mark before;
  for (const auto& [index, added] : added_) {
    if (partial) break;
    for (const Stretch::Mark& mark : added.marks) {
      stretch.marks.push_back({mark.end, before.wins + mark.wins, before.squares + mark.squares});
    }
    before.wins += added.last.wins;
    before.squares += added.last.squares;
  }
  return result_of(stretch, game(), sum_.identity.seed, partial);
}

}  // namespace reelmath::batch
