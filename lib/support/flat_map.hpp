#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace reelmath {

/// Spreads a number's bits over the top of the result.
constexpr std::uint64_t hash_of(std::uint64_t key) { return (key ^ key >> 32) * 0x9E3779B97F4A7C15ULL; }

/// A hash map for inner loops, without removal. It lists its entries in the order of insertion, so sums over it come
/// out the same on every system. A key type needs `hash_of`.
template <typename Key, typename Value>
class FlatMap {
 public:
  Value& operator[](const Key& key) { return entries_[index_of(key)].second; }

  /// The key's position in the order of insertion. A new key is added.
  std::uint32_t index_of(const Key& key) {
    std::uint32_t& slot = find_slot(key);
    if (slot != 0) return slot - 1;
    entries_.emplace_back(key, Value());
    slot = static_cast<std::uint32_t>(entries_.size());
    if (2 * entries_.size() > slots_.size()) grow();
    return static_cast<std::uint32_t>(entries_.size() - 1);
  }

  std::size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }
  const std::pair<Key, Value>& entry(std::size_t index) const { return entries_[index]; }

  void clear() {
    entries_.clear();
    shift_ = 64 - kFirstBits;
    slots_.assign(std::size_t{1} << kFirstBits, 0);
  }

 private:
  static constexpr int kFirstBits = 6;

  std::uint32_t& find_slot(const Key& key) {
    std::size_t at = hash_of(key) >> shift_;
    while (slots_[at] != 0 && !(entries_[slots_[at] - 1].first == key)) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  void grow() {
    shift_ -= 2;
    slots_.assign(4 * slots_.size(), 0);
    for (std::uint32_t index = 0; index < entries_.size(); ++index) find_slot(entries_[index].first) = index + 1;
  }

  std::vector<std::pair<Key, Value>> entries_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(std::size_t{1} << kFirstBits);  // 1 + an entry's index
  int shift_ = 64 - kFirstBits;
};

}  // namespace reelmath
