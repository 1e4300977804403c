// SPDX-License-Identifier: Apache-2.0
//
// Counts verdicts, and prints each failure and each reason for a skip.
#ifndef UMBER_TEST_DIFFERENTIAL_SCORE_H_
#define UMBER_TEST_DIFFERENTIAL_SCORE_H_

#include <cstdio>
#include <map>
#include <string>

#include "test/harness/verdict.h"

namespace umber::test {

class Score {
 public:
  void Add(const std::string& name, const Verdict& verdict) {
    if (verdict.passed()) ++passed_;
    if (verdict.skipped()) ++skipped_[verdict.reason];
    if (!verdict.failed()) return;
    ++failed_;
    std::printf("FAIL %s: %s\n", name.c_str(), verdict.reason.c_str());
    std::fflush(stdout);
  }

  // Gives the exit status.
  int Finish() const {
    size_t skipped = 0;
    for (const auto& [reason, count] : skipped_) {
      std::printf("SKIP %zu: %s\n", count, reason.c_str());
      skipped += count;
    }
    std::printf("%zu passed, %zu failed, %zu skipped\n", passed_, failed_, skipped);
    return failed_ == 0 && passed_ > 0 ? 0 : 1;
  }

 private:
  size_t passed_ = 0;
  size_t failed_ = 0;
  std::map<std::string, size_t> skipped_;
};

}  // namespace umber::test

#endif  // UMBER_TEST_DIFFERENTIAL_SCORE_H_
