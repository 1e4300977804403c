// SPDX-License-Identifier: Apache-2.0
//
// Runs generated programs as WGSL, on Dawn for Node.
#ifndef UMBER_TEST_DIFFERENTIAL_DAWN_H_
#define UMBER_TEST_DIFFERENTIAL_DAWN_H_

#include <span>
#include <vector>

#include "test/differential/generator.h"
#include "test/harness/oracle.h"

namespace umber::test {

std::vector<Readback> RunOnDawn(std::span<const GeneratedProgram> programs);

}  // namespace umber::test

#endif  // UMBER_TEST_DIFFERENTIAL_DAWN_H_
