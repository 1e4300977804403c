// SPDX-License-Identifier: Apache-2.0
//
// A second opinion: Dawn for Node, whose WGSL compiler is Tint.
#ifndef UMBER_TEST_HARNESS_WGSL_TINT_H_
#define UMBER_TEST_HARNESS_WGSL_TINT_H_

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "test/harness/verdict.h"

namespace umber::test {

// Runs a program of tools/oracles/tint on an array of questions. Gives an answer for each, or null
// for one that crashes Dawn. Throws if Dawn does not start.
nlohmann::json AskDawn(const std::string& program, nlohmann::json questions);

// A failure's reason is Tint's first error.
std::vector<Verdict> ValidateWithTint(const std::vector<std::string>& sources);

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_WGSL_TINT_H_
