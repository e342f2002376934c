#include "support/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <fstream>
#include <mutex>
#include <thread>
#include <vector>

namespace reelmath {

int available_cores() {
  cpu_set_t allowed;
  long cores = std::thread::hardware_concurrency();
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
  long quota = 0;
  long period = 0;
  if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && period > 0) {
    cores = std::min(cores, (quota + period - 1) / period);
  }
  return static_cast<int>(std::max(cores, 1L));
}

std::uint64_t run_tasks(std::uint64_t count, int threads, const std::function<bool(int, std::uint64_t)>& task) {
  std::atomic<std::uint64_t> next = 0;
  std::atomic<bool> stopped = false;
  std::mutex failure_mutex;
  std::exception_ptr failure;
  std::uint64_t failed_index = count;

  const auto work = [&](int worker) {
    while (!stopped) {
      const std::uint64_t index = next++;
      if (index >= count) return;
      try {
        if (!task(worker, index)) stopped = true;
      } catch (...) {
        stopped = true;
        const std::scoped_lock lock(failure_mutex);
        if (index < failed_index) failure = std::current_exception();
        failed_index = std::min(failed_index, index);
      }
    }
  };
  {
    std::vector<std::jthread> others;
    const auto workers = static_cast<int>(std::min<std::uint64_t>(count, threads));
    for (int worker = 1; worker < workers; ++worker) others.emplace_back(work, worker);
    work(0);
  }
  if (failure) std::rethrow_exception(failure);
  return std::min(next.load(), count);
}

}  // namespace reelmath
