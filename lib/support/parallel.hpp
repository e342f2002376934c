#pragma once

#include <cstdint>
#include <functional>

namespace reelmath {

/// The most threads that a user may ask for.
constexpr int kMostThreads = 4096;

/// The cores that this process may use, allowing for its affinity mask and its container's quota.
int available_cores();

/// Runs `task(worker, index)` for index 0, 1, ... count - 1 on up to `threads` workers. Worker 0 is the caller.
///
/// Tasks start in order, and none starts after one has returned false or thrown, so those that ran are always an
/// unbroken first part. Returns their number. Rethrows the exception of the lowest index, whatever the timing.
std::uint64_t run_tasks(std::uint64_t count, int threads, const std::function<bool(int, std::uint64_t)>& task);

}  // namespace reelmath
