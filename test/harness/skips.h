// SPDX-License-Identifier: Apache-2.0
//
// What becomes of a check whose tool is not installed.
#ifndef UMBER_TEST_HARNESS_SKIPS_H_
#define UMBER_TEST_HARNESS_SKIPS_H_

#include <string>

#include "test/harness/verdict.h"

namespace umber::test {

// Whether every tool is meant to be there: `tools/test --all` says so by setting $UMBER_ORACLES.
bool ToolsAreRequired();

// For a tool that is absent or does not start. A skip, or a failure if tools are required.
Verdict MissingTool(const std::string& name);

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_SKIPS_H_
