// SPDX-License-Identifier: Apache-2.0
//
// Shares cases among worker processes, and outlives a worker that crashes or hangs.
#ifndef UMBER_TEST_CONFORMANCE_WORKERS_H_
#define UMBER_TEST_CONFORMANCE_WORKERS_H_

#include <span>
#include <string>

#include "test/conformance/checker.h"
#include "test/harness/tally.h"

namespace umber::test {

struct RunSettings {
  CheckSettings check;
  std::string oracle = "spirv";
  unsigned jobs = 1;
  unsigned timeout_seconds = 120;  // For one case.
};

// Prints each failure as it happens.
Tally RunCases(std::span<const RawCase> cases, const RunSettings& settings);

}  // namespace umber::test

#endif  // UMBER_TEST_CONFORMANCE_WORKERS_H_
