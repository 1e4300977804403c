// SPDX-License-Identifier: Apache-2.0
//
// Keeps std::bad_alloc inside the library. Outside `Arena::Run`, results are built in standard
// containers. What these throw unwinds to the public function that was called, whose `GuardMemory`
// turns it into a result.
//
// Built without exceptions, only arenas fail gently: a failed `new` is then the host's affair.
#ifndef UMBER_SRC_BASE_OUT_OF_MEMORY_H_
#define UMBER_SRC_BASE_OUT_OF_MEMORY_H_

#include <new>
#include <span>
#include <vector>

#include "umber/diagnostic.h"

namespace umber {

// Returns `work()` or, if that runs out of memory, `fallback()`, which must not need any.
template <typename Work, typename Fallback>
auto GuardMemory(Work work, [[maybe_unused]] Fallback fallback) -> decltype(work()) {
#ifdef __cpp_exceptions
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return fallback();
  }
#else
  return work();
#endif
}

// Falls back on an empty result, zero, false or null.
template <typename Work>
auto GuardMemory(Work work) {
  return GuardMemory(work, [] { return decltype(work()){}; });
}

// Short enough for a std::string to hold without allocating.
inline constexpr char kOutOfMemory[] = "out of memory";

// Allocates nothing, and lives for ever.
const Diagnostic& OutOfMemoryDiagnostic();

// A list of that one diagnostic; an empty one if there is no memory even for that.
std::vector<Diagnostic> OutOfMemoryDiagnostics();

bool RanOutOfMemory(std::span<const Diagnostic> diagnostics);

// For a call within `GuardMemory` whose inner work has caught its own shortage, and that could not
// tell what is then missing from its answer. It fails as if its own `new` had.
inline void PassOnShortage([[maybe_unused]] bool ran_out) {
#ifdef __cpp_exceptions
  if (ran_out) throw std::bad_alloc();
#endif
}

// The fallback for a result that has diagnostics.
template <typename Result>
Result OutOfMemoryResult() {
  return {.diagnostics = OutOfMemoryDiagnostics()};
}

}  // namespace umber

#endif  // UMBER_SRC_BASE_OUT_OF_MEMORY_H_
