// SPDX-License-Identifier: Apache-2.0
#include "test/harness/skips.h"

#include <cstdlib>

namespace umber::test {

bool ToolsAreRequired() { return std::getenv("UMBER_ORACLES") != nullptr; }

Verdict MissingTool(const std::string& name) {
  const std::string reason = "needs " + name;
  return ToolsAreRequired() ? Verdict::Failed(reason) : Verdict::Skipped(reason);
}

std::optional<std::string> UnsupportedFeature(const Output& refused) {
  std::optional<std::string> first;
  for (const Diagnostic& diagnostic : refused.diagnostics) {
    if (diagnostic.severity != Severity::kError) continue;
    if (diagnostic.code != "unsupported") return std::nullopt;
    if (!first) first = diagnostic.message;
  }
  return first;
}

}  // namespace umber::test
