// SPDX-License-Identifier: Apache-2.0
//
// Shares cases among worker processes, and outlives a worker that crashes or hangs.
#ifndef UMBER_TEST_CONFORMANCE_WORKERS_H_
#define UMBER_TEST_CONFORMANCE_WORKERS_H_

#include <cstddef>
#include <map>
#include <span>
#include <string>

#include "test/conformance/checker.h"

namespace umber::test {

struct RunSettings {
  CheckSettings check;
  std::string oracle = "spirv";
  unsigned jobs = 1;
  unsigned timeout_seconds = 120;  // For one case.
};

struct Tally {
  size_t passed = 0;
  size_t failed = 0;
  std::map<std::string, size_t> skipped;  // By reason.
};

// Prints each failure as it happens.
Tally RunCases(std::span<const RawCase> cases, const RunSettings& settings);

}  // namespace umber::test

#endif  // UMBER_TEST_CONFORMANCE_WORKERS_H_
