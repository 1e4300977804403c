// SPDX-License-Identifier: Apache-2.0

#include "src/base/out_of_memory.h"

#include <algorithm>
#include <cstddef>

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

bool RanOutOfMemory(std::span<const Diagnostic> diagnostics) {
  return std::ranges::count(diagnostics, OutOfMemoryDiagnostic().code, &Diagnostic::code) != 0;
}

}  // namespace umber
