// SPDX-License-Identifier: Apache-2.0
//
// Compares two modules, whatever the order of their declarations and the names that a linker chose.
#ifndef UMBER_TEST_CONFORMANCE_SAME_MODULE_H_
#define UMBER_TEST_CONFORMANCE_SAME_MODULE_H_

#include <string>
#include <vector>

#include "umber/program.h"

namespace umber::test {

// Both programs are valid. The declarations of `anchors` are paired by name, and the rest by where
// those use them. Returns the first difference, or an empty string.
std::string FindDifference(const Program& actual, const Program& expected,
                           const std::vector<std::string>& anchors);

}  // namespace umber::test

#endif  // UMBER_TEST_CONFORMANCE_SAME_MODULE_H_
