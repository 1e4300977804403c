// SPDX-License-Identifier: Apache-2.0
//
// Judges the reader of SPIR-V by values. Another oracle brings its target's code to SPIR-V, which
// is read, written as SPIR-V again and run in place of the original.
#ifndef UMBER_TEST_HARNESS_ROUND_TRIP_ORACLE_H_
#define UMBER_TEST_HARNESS_ROUND_TRIP_ORACLE_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "test/harness/oracle.h"
#include "test/harness/verdict.h"

namespace umber::test {

// With `optimizes`, `spirv-opt -O` comes before the reader.
std::unique_ptr<Oracle> MakeRoundTripOracle(std::unique_ptr<Oracle> inner, bool optimizes);

// Replaces `module` by what `spirv-opt -O` makes of it. A fault of that tool is a skip.
Verdict OptimizeSpirv(std::vector<uint32_t>& module);

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_ROUND_TRIP_ORACLE_H_
