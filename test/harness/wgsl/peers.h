// SPDX-License-Identifier: Apache-2.0
//
// Second opinions: Dawn for Node, whose WGSL compiler is Tint, and naga as WebAssembly.
#ifndef UMBER_TEST_HARNESS_WGSL_PEERS_H_
#define UMBER_TEST_HARNESS_WGSL_PEERS_H_

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "test/harness/verdict.h"

namespace umber::test {

// Runs a program of tools/oracles, such as "tint/run", on an array of questions. Gives an answer
// for each, or null for one that crashes the program. Throws if it does not start.
nlohmann::json AskPeer(const std::string& program, nlohmann::json questions);

// A failure's reason holds the peer's first error.
std::vector<Verdict> ValidateWithTint(const std::vector<std::string>& sources);
std::vector<Verdict> ValidateWithNaga(const std::vector<std::string>& sources);

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_WGSL_PEERS_H_
