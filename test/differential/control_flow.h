// SPDX-License-Identifier: Apache-2.0
//
// Writes small compute programs that are dense in loops, switches and jumps. Many of their
// conditions and values fold once calls are inlined, which is where optimizers go wrong. They also
// use overrides, f16, textures, values that are not finite, and several invocations.
#ifndef UMBER_TEST_DIFFERENTIAL_CONTROL_FLOW_H_
#define UMBER_TEST_DIFFERENTIAL_CONTROL_FLOW_H_

#include <cstdint>
#include <string>

#include "test/differential/generator.h"

namespace umber::test {

GeneratedProgram GenerateControlFlow(uint64_t seed);

// The same program for a target that lacks f16. Its results are the same, since all are exact.
std::string WithoutF16(const std::string& source);

}  // namespace umber::test

#endif  // UMBER_TEST_DIFFERENTIAL_CONTROL_FLOW_H_
