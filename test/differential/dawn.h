// SPDX-License-Identifier: Apache-2.0
//
// A second opinion: Dawn for Node, whose WGSL compiler is Tint.
#ifndef UMBER_TEST_DIFFERENTIAL_DAWN_H_
#define UMBER_TEST_DIFFERENTIAL_DAWN_H_

#include <span>
#include <string>
#include <vector>

#include "test/differential/generator.h"
#include "test/harness/oracle.h"

namespace umber::test {

// Both throw if tools/oracles/tint has not been run, or if Dawn does not answer.

// Tint's first error for each source, or "".
std::vector<std::string> TintErrors(std::span<const std::string> sources);

std::vector<Readback> RunOnDawn(std::span<const GeneratedProgram> programs);

}  // namespace umber::test

#endif  // UMBER_TEST_DIFFERENTIAL_DAWN_H_
