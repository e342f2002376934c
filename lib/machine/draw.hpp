#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <numeric>
#include <vector>

#include "support/fraction.hpp"

namespace reelmath {

/// Whole-number weights. Option i owns the tickets from `first_ticket(i)` on, as many as its weight.
/// Single weights may be 0; the total is above 0 and at most `limits::kTotalWeight`.
class Weights {
 public:
  Weights() = default;
  explicit Weights(std::vector<std::uint64_t> weights) : ends_(std::move(weights)) {
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
  }
  static Weights equal(std::size_t count) { return Weights(std::vector<std::uint64_t>(count, 1)); }

  std::size_t size() const { return ends_.size(); }
  std::uint64_t total() const { return ends_.back(); }
  std::uint64_t first_ticket(std::size_t option) const { return option == 0 ? 0 : ends_[option - 1]; }
  std::uint64_t operator[](std::size_t option) const { return ends_[option] - first_ticket(option); }
  double probability(std::size_t option) const {
    return static_cast<double>((*this)[option]) / static_cast<double>(total());
  }
  std::size_t owner_of(std::uint64_t ticket) const {
    // A random ticket would make each branch of std::upper_bound a guess.
    std::size_t first = 0;
    for (std::size_t left = ends_.size(); left > 1; left -= left / 2) {
      first += left / 2 * static_cast<std::size_t>(ends_[first + left / 2 - 1] <= ticket);
    }
    return first;
  }
  auto operator<=>(const Weights&) const = default;

 private:
  std::vector<std::uint64_t> ends_;
};

/// One of the values at random. A plain value is a draw of one.
template <typename T>
struct Draw {
  std::vector<T> values;
  Weights weights;

  static Draw certain(T value) { return {{std::move(value)}, Weights::equal(1)}; }
  bool is_certain() const { return values.size() == 1; }
  auto operator<=>(const Draw&) const = default;
};

Fraction mean_of(const Draw<Fraction>& draw);

}  // namespace reelmath
