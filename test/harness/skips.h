// SPDX-License-Identifier: Apache-2.0
//
// The reasons to skip that several oracles share. Each is narrow, so that it hides no failure.
#ifndef UMBER_TEST_HARNESS_SKIPS_H_
#define UMBER_TEST_HARNESS_SKIPS_H_

#include <optional>
#include <string>

#include "test/harness/verdict.h"
#include "umber/generate.h"

namespace umber::test {

// Whether every tool is meant to be there: `tools/test --all` says so by setting $UMBER_ORACLES.
bool ToolsAreRequired();

// For a tool that is absent or does not start. A skip, or a failure if tools are required.
Verdict MissingTool(const std::string& name);

// The first error's message, if every error says that the target lacks something.
std::optional<std::string> UnsupportedFeature(const Output& refused);

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_SKIPS_H_
