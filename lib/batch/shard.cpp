#include "batch/shard.hpp"

#include "simulate/streams.hpp"
#include "support/text.hpp"

namespace reelmath::batch {

std::uint64_t Shard::first(std::uint64_t rounds) const {
  if (index == count) return rounds;
  // The last shard takes any part of a block, so that every shard starts at a whole one.
  return static_cast<std::uint64_t>(Uint128{rounds / kBlockRounds} * index / count) * kBlockRounds;
}

std::optional<Shard> parse_shard(std::string_view text) {
  const std::vector<std::string> parts = split(text, '/');
  if (parts.size() != 2) return std::nullopt;
  const auto index = parse_count(parts[0]);
  const auto count = parse_count(parts[1]);
  if (!index || !count || *index >= *count || *count > kMostShards) return std::nullopt;
  return Shard{*index, *count};
}

std::string as_ranges(const std::vector<std::uint64_t>& numbers) {
  std::vector<std::string> ranges;
  for (std::size_t from = 0, to = 0; from < numbers.size(); from = ++to) {
    while (to + 1 < numbers.size() && numbers[to + 1] == numbers[to] + 1) ++to;
    ranges.push_back(std::to_string(numbers[from]) + (to > from ? "-" + std::to_string(numbers[to]) : ""));
  }
  return joined(ranges, ",");
}

}  // namespace reelmath::batch
