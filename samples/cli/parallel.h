// SPDX-License-Identifier: Apache-2.0
//
// Work on all cores, whose results are taken in order.
#ifndef SAMPLES_CLI_PARALLEL_H_
#define SAMPLES_CLI_PARALLEL_H_

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace umber::cli {

// Calls `work` with each index below `count`, on `jobs` threads, or for 0 on one a core. Each
// result goes to `take`, one at a time and in the order of the indices. If either throws, the work
// stops, and this throws the same.
template <typename Result>
void ForEachInOrder(size_t count, unsigned jobs, const std::function<Result(size_t)>& work,
                    const std::function<void(size_t, Result)>& take) {
  std::atomic<size_t> next = 0;
  std::mutex mutex;  // Guards the three below.
  std::vector<std::optional<Result>> results(count);
  size_t taken = 0;
  std::exception_ptr failure;
  const auto run = [&] {
    try {
      for (size_t index = next++; index < count; index = next++) {
        Result result = work(index);
        const std::lock_guard lock(mutex);
        results[index] = std::move(result);
        for (; taken < count && results[taken]; ++taken) {
          take(taken, *std::exchange(results[taken], std::nullopt));
        }
      }
    } catch (...) {
      next = count;
      const std::lock_guard lock(mutex);
      failure = std::current_exception();
    }
  };

  const size_t wanted =
      std::min<size_t>(jobs != 0 ? jobs : std::thread::hardware_concurrency(), count);
  std::vector<std::thread> threads;
  threads.reserve(wanted);
  try {
    while (threads.size() + 1 < wanted) threads.emplace_back(run);
  } catch (const std::system_error&) {
    // The threads that did start can do it all.
  }
  run();
  for (std::thread& thread : threads) thread.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace umber::cli

#endif  // SAMPLES_CLI_PARALLEL_H_
