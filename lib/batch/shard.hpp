#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reelmath::batch {

constexpr std::uint64_t kMostShards = 1'000'000;

/// Part `index`, from 0, of a run that is split into `count`. Shards split at whole blocks, so some may be empty.
struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;

  /// Its range in a run of that many rounds.
  std::uint64_t first(std::uint64_t rounds) const;
  std::uint64_t end(std::uint64_t rounds) const { return Shard{index + 1, count}.first(rounds); }
  std::string to_string() const { return std::to_string(index) + "/" + std::to_string(count); }
  bool operator==(const Shard&) const = default;
};

/// Reads "I/N". None unless I < N <= kMostShards.
std::optional<Shard> parse_shard(std::string_view text);

/// Ascending numbers as "0-3,7,9-10".
std::string as_ranges(const std::vector<std::uint64_t>& numbers);

}  // namespace reelmath::batch
