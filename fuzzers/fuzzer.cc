// SPDX-License-Identifier: Apache-2.0
//
// The functions that libFuzzer calls.
#include "fuzzers/fuzzer.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "fuzzers/mutator.h"

namespace umber::fuzz {
namespace {

// The first line, if it is a comment, picks the options, and may pick the dialect.
std::string WithOtherOptions(std::string_view source, Random& random) {
  if (source.starts_with("//")) source.remove_prefix(std::min(source.find('\n'), source.size()));
  const std::string_view dialect = random.OneIn(3) ? kChoosesDialect : "";
  return "//" + std::to_string(random.Word()) + std::string(dialect) +
         (source.starts_with('\n') ? "" : "\n") + std::string(source);
}

}  // namespace

void Require(bool holds, std::string_view promise, std::string_view detail) {
  if (holds) return;
  std::fprintf(stderr, "BROKEN: %s\n%s\n", std::string(promise).c_str(),
               std::string(detail).c_str());
  std::abort();
}

void CheckDiagnostics(bool ok, std::span<const Diagnostic> diagnostics, std::string_view source) {
  bool has_error = false;
  for (const Diagnostic& diagnostic : diagnostics) {
    const Range& range = diagnostic.range;
    Require(diagnostic.code != "internal-error", "no input is an internal error",
            diagnostic.message);
    Require(range.start.offset <= range.end.offset && range.end.offset <= source.size(),
            "a diagnostic lies in the source", diagnostic.message);
    has_error |= diagnostic.severity == Severity::kError;
  }
  Require(ok != has_error, "just the failures have an error");
  FormatDiagnostics(diagnostics, "input", source, DiagnosticStyle::kColor);
  FormatDiagnostics(diagnostics, "input", source, DiagnosticStyle::kJson);
}

}  // namespace umber::fuzz

// NOLINTBEGIN(readability-identifier-naming)
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  umber::fuzz::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  umber::fuzz::Random random(seed);
  if (!umber::fuzz::kReadsWgsl || random.OneIn(4)) return LLVMFuzzerMutate(data, size, max_size);
  const std::string_view source(reinterpret_cast<const char*>(data), size);
  const std::string mutant =
      random.OneIn(6) ? umber::fuzz::WithOtherOptions(source, random)
                      : umber::fuzz::Mutate(source, umber::fuzz::DialectOf(source), random);
  if (mutant.size() > max_size) return LLVMFuzzerMutate(data, size, max_size);
  std::copy(mutant.begin(), mutant.end(), data);
  return mutant.size();
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* data, size_t size, const uint8_t* other,
                                            size_t other_size, uint8_t* out, size_t max_size,
                                            unsigned seed) {
  umber::fuzz::Random random(seed);
  // Declining makes libFuzzer mutate instead, which finds more.
  if (!random.OneIn(6)) return 0;
  const std::string_view first(reinterpret_cast<const char*>(data), size);
  const std::string_view second(reinterpret_cast<const char*>(other), other_size);
  std::string child = umber::fuzz::kReadsWgsl
                          ? umber::fuzz::Graft(first, second, umber::fuzz::DialectOf(first), random)
                          : "";
  if (child.size() <= size) {
    child = first.substr(0, random.Below(size + 1));
    child += second.substr(random.Below(other_size + 1));
  }
  if (child.size() > max_size) return 0;
  std::copy(child.begin(), child.end(), out);
  return child.size();
}
// NOLINTEND(readability-identifier-naming)
