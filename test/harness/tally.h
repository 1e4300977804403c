// SPDX-License-Identifier: Apache-2.0
//
// Counts the verdicts of a run, and prints the lines that end it.
#ifndef UMBER_TEST_HARNESS_TALLY_H_
#define UMBER_TEST_HARNESS_TALLY_H_

#include <cstddef>
#include <map>
#include <string>

#include "test/harness/verdict.h"

namespace umber::test {

struct Tally {
  // A failure is printed at once, under `name`.
  void Add(const std::string& name, const Verdict& verdict);

  bool empty() const { return passed + failed == 0 && refused.empty() && skipped.empty(); }

  // Prints the reasons and the counts. The exit status is 0 if something passed and nothing failed.
  int Finish() const;

  size_t passed = 0;
  size_t failed = 0;
  std::map<std::string, size_t> refused;  // By reason.
  std::map<std::string, size_t> skipped;  // By reason.
};

void PrintFailure(const std::string& name, const Verdict& verdict);

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_TALLY_H_
