// SPDX-License-Identifier: Apache-2.0
//
// Judges WGSL: it must parse, print again unchanged, and give valid SPIR-V, which Vulkan runs.
#ifndef UMBER_TEST_HARNESS_WGSL_ORACLE_H_
#define UMBER_TEST_HARNESS_WGSL_ORACLE_H_

#include <memory>

#include "test/harness/oracle.h"

namespace umber::test {

std::unique_ptr<Oracle> MakeWgslOracle();
// The same, with --minify.
std::unique_ptr<Oracle> MakeMinifiedWgslOracle();
// Validates minified WGSL with Tint, through Dawn for Node.
std::unique_ptr<Oracle> MakeTintOracle();

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_WGSL_ORACLE_H_
