// SPDX-License-Identifier: Apache-2.0
#include "test/harness/refusals.h"

#include <algorithm>
#include <iterator>
#include <string_view>

namespace umber::test {
namespace {

constexpr std::string_view kPipelineCreationCodes[] = {
    // The values given to the overrides.
    "missing-override", "override-value", "unknown-override",
    // The sizes that they decide.
    "override-size", "subgroup-size-multiple", "workgroup-size-limit",
    // The evaluation of override-expressions.
    "argument-out-of-range", "division-by-zero", "index-out-of-range", "invalid-bounds",
    "invalid-buffer-view", "invalid-subgroup-matrix", "overflow", "shift-too-far",
    "undefined-result", "unrepresentable-value"};

// The first error, if there is one and `accepts` holds for all.
const Diagnostic* FirstErrorIfAll(const Output& output, bool (*accepts)(const Diagnostic&)) {
  const Diagnostic* first = nullptr;
  for (const Diagnostic& diagnostic : output.diagnostics) {
    if (diagnostic.severity != Severity::kError) continue;
    if (!accepts(diagnostic)) return nullptr;
    if (first == nullptr) first = &diagnostic;
  }
  return first;
}

}  // namespace

std::optional<std::string> UnsupportedFeature(const Output& refused) {
  const Diagnostic* first = FirstErrorIfAll(refused, [](const Diagnostic& error) {
    return error.code == "unsupported" && error.range.start.line > 0;
  });
  return first ? std::optional(first->message) : std::nullopt;
}

std::optional<std::string> PipelineCreationError(const Output& refused) {
  const Diagnostic* first = FirstErrorIfAll(refused, [](const Diagnostic& error) {
    return std::ranges::find(kPipelineCreationCodes, error.code) !=
           std::end(kPipelineCreationCodes);
  });
  return first ? std::optional(first->code) : std::nullopt;
}

}  // namespace umber::test
