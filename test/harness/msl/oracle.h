// SPDX-License-Identifier: Apache-2.0
//
// Judges MSL without Apple's tools: clang compiles it against a stand-in for Metal's library, and
// kernels run on CPU threads.
#ifndef UMBER_TEST_HARNESS_MSL_ORACLE_H_
#define UMBER_TEST_HARNESS_MSL_ORACLE_H_

#include <memory>

#include "test/harness/oracle.h"

namespace umber::test {

std::unique_ptr<Oracle> MakeMslOracle();

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_MSL_ORACLE_H_
