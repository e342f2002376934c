#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <vector>

namespace reelmath {

/// A position counted from 0. The tag keeps a reel from being passed where a row is meant.
template <typename Tag>
class Index {
 public:
  constexpr Index() = default;
  constexpr explicit Index(std::integral auto value) : value_(static_cast<int>(value)) {}

  constexpr int value() const { return value_; }
  constexpr Index operator+(int offset) const { return Index(value_ + offset); }
  constexpr Index operator-(int offset) const { return Index(value_ - offset); }
  constexpr Index& operator++() { return *this = *this + 1; }
  constexpr auto operator<=>(const Index&) const = default;

 private:
  int value_ = 0;
};

/// The first `count` indices, for a range-based loop.
template <typename Id>
class Indices {
 public:
  struct Iterator {
    Id id;
    constexpr Id operator*() const { return id; }
    constexpr void operator++() { ++id; }
    constexpr bool operator==(const Iterator&) const = default;
  };

  constexpr explicit Indices(std::integral auto count) : end_(count) {}
  constexpr Iterator begin() const { return {}; }
  constexpr Iterator end() const { return {end_}; }

 private:
  Id end_;
};

/// A vector that takes only its own kind of index.
template <typename Id, typename T>
class Indexed : public std::vector<T> {
 public:
  using std::vector<T>::vector;

  decltype(auto) operator[](Id id) { return std::vector<T>::operator[](id.value()); }
  decltype(auto) operator[](Id id) const { return std::vector<T>::operator[](id.value()); }
  int count() const { return static_cast<int>(this->size()); }
  Indices<Id> ids() const { return Indices<Id>(this->size()); }
};

}  // namespace reelmath
