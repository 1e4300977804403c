// SPDX-License-Identifier: Apache-2.0
//
// Keeps std::bad_alloc inside the library. The standard containers throw it, it unwinds to the
// public function that was called, and that function's `GuardMemory` turns it into a result.
//
// Built without exceptions, the library catches nothing: a failed `new` is then the host's affair.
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

// The fallback for a result that has diagnostics.
template <typename Result>
Result OutOfMemoryResult() {
  return {.diagnostics = OutOfMemoryDiagnostics()};
}

// Goes to the enclosing guard. Without exceptions, it returns.
void ThrowOutOfMemory();

// Where one public function calls another, this passes the inner one's lack of memory on to the
// outer one's guard, so that it is not taken for a fault of the shader.
void PassOnOutOfMemory(bool ok, std::span<const Diagnostic> diagnostics);

}  // namespace umber

#endif  // UMBER_SRC_BASE_OUT_OF_MEMORY_H_
