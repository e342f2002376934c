#pragma once

#include <cstdint>
#include <optional>

namespace reelmath::stake {

/// What to do with a win that is no whole tenth of the bet.
enum class Rounding { kRefuse, kNearest, kDown };

constexpr std::uint64_t kMostBooks = 10'000'000;

/// Each holds for each of the game's modes.
struct Options {
  std::uint64_t books = 100'000;
  std::uint64_t seed = 1;
  Rounding rounding = Rounding::kRefuse;
  /// The rounds to choose the books from. By default, as many as make a fixed amount of work.
  std::optional<std::uint64_t> search;
  /// A max win that the machine pays less often than once in so many rounds gets these odds.
  std::optional<std::uint64_t> max_win_odds;
};

}  // namespace reelmath::stake
