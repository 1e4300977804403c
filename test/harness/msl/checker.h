// SPDX-License-Identifier: Apache-2.0
//
// The rules of MSL that clang cannot see through the stand-in library: address spaces, attributes,
// what each stage may call, and the parts of C++ that Metal leaves out.
#ifndef UMBER_TEST_HARNESS_MSL_CHECKER_H_
#define UMBER_TEST_HARNESS_MSL_CHECKER_H_

#include "test/harness/msl/syntax.h"
#include "test/harness/verdict.h"

namespace umber::test::msl {

// The module must have exactly one entry point.
Verdict CheckMetalRules(const Module& module);

}  // namespace umber::test::msl

#endif  // UMBER_TEST_HARNESS_MSL_CHECKER_H_
