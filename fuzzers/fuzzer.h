// SPDX-License-Identifier: Apache-2.0
//
// What the fuzzers share: libFuzzer's entry point, and the checks that go beyond crashes.
#ifndef UMBER_FUZZERS_FUZZER_H_
#define UMBER_FUZZERS_FUZZER_H_

#include <span>
#include <string_view>

#include "umber/diagnostic.h"
#include "umber/program.h"

namespace umber::fuzz {

// Far below the default, so that an input which fills it stays quick under the sanitizers.
inline constexpr size_t kMemoryBudget = size_t{8} << 20;

// These words, anywhere in an input, choose wgpu's dialect. The file tests of it have them.
inline constexpr std::string_view kChoosesDialect = "--dialect wgpu";

inline Dialect DialectOf(std::string_view input) {
  return input.find(kChoosesDialect) != std::string_view::npos ? Dialect::kWgpu : Dialect::kWebGpu;
}

inline ParseOptions ParseOptionsFor(std::string_view input) {
  return {.allowed_extensions = ExtensionSet::All(),
          .memory_budget = kMemoryBudget,
          .dialect = DialectOf(input)};
}

// Each fuzzer defines these two. Only the inputs of one that reads WGSL go through the mutator.
void Fuzz(std::string_view input);
extern const bool kReadsWgsl;

// Ends the run as a finding unless `holds`.
void Require(bool holds, std::string_view promise, std::string_view detail = {});

// A failure has an error and a success none; none is internal; each lies in the source and prints.
void CheckDiagnostics(bool ok, std::span<const Diagnostic> diagnostics, std::string_view source);

}  // namespace umber::fuzz

#endif  // UMBER_FUZZERS_FUZZER_H_
