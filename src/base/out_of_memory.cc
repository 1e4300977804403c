// SPDX-License-Identifier: Apache-2.0

#include "src/base/out_of_memory.h"

#include <cstddef>

#include "src/base/arena.h"

namespace umber {

const Diagnostic& OutOfMemoryDiagnostic() {
  alignas(Diagnostic) static std::byte storage[sizeof(Diagnostic)];
  static const Diagnostic* const diagnostic =
      new (storage) Diagnostic{Severity::kError, "out-of-memory", kOutOfMemory};
  return *diagnostic;
}

std::vector<Diagnostic> OutOfMemoryDiagnostics() {
  return GuardMemory([] { return std::vector<Diagnostic>(1, OutOfMemoryDiagnostic()); });
}

void PassOnOutOfMemory(bool ok, std::span<const Diagnostic> diagnostics) {
  if (!ok && diagnostics.empty()) Arena::Abandon(Failure::kOutOfMemory);
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.code == OutOfMemoryDiagnostic().code) Arena::Abandon(Failure::kOutOfMemory);
  }
}

}  // namespace umber
