// SPDX-License-Identifier: Apache-2.0
#include "test/harness/skips.h"

#include <cstdlib>

namespace umber::test {

bool ToolsAreRequired() { return std::getenv("UMBER_ORACLES") != nullptr; }

Verdict MissingTool(const std::string& name) {
  const std::string reason = "needs " + name;
  return ToolsAreRequired() ? Verdict::Failed(reason) : Verdict::Skipped(reason);
}

}  // namespace umber::test
