#pragma once

#include <map>
#include <vector>

namespace reelmath {

/// Gives each distinct value a number, from 0, in the order of first appearance.
template <typename T>
class Numbering {
 public:
  Numbering() = default;
  Numbering(Numbering&&) noexcept = default;
  Numbering& operator=(Numbering&&) noexcept = default;

  int number(const T& value) {
    const auto [entry, is_new] = numbers_.try_emplace(value, size());
    if (is_new) values_.push_back(&entry->first);
    return entry->second;
  }
  int size() const { return static_cast<int>(values_.size()); }
  /// The reference stays valid as more values are numbered.
  const T& operator[](int index) const { return *values_[index]; }

 private:
  std::map<T, int> numbers_;
  std::vector<const T*> values_;
};

}  // namespace reelmath
