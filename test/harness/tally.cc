// SPDX-License-Identifier: Apache-2.0
#include "test/harness/tally.h"

#include <cstdio>

namespace umber::test {
namespace {

// Gives the sum of the counts.
size_t PrintReasons(const char* label, const std::map<std::string, size_t>& reasons) {
  size_t total = 0;
  for (const auto& [reason, count] : reasons) {
    std::printf("%s %zu: %s\n", label, count, reason.c_str());
    total += count;
  }
  return total;
}

}  // namespace

void Tally::Add(const std::string& name, const Verdict& verdict) {
  if (verdict.passed()) {
    ++passed;
  } else if (verdict.refused()) {
    ++refused[verdict.reason];
  } else if (verdict.skipped()) {
    ++skipped[verdict.reason];
  } else {
    ++failed;
    PrintFailure(name, verdict);
  }
}

int Tally::Finish() const {
  const size_t refusals = PrintReasons("REFUSE", refused);
  const size_t skips = PrintReasons("SKIP", skipped);
  if (passed == 0) std::puts("No case passed, so the run fails.");
  std::printf("%zu refused\n", refusals);
  std::printf("%zu passed, %zu failed, %zu skipped\n", passed, failed, skips);
  return passed > 0 && failed == 0 ? 0 : 1;
}

void PrintFailure(const std::string& name, const Verdict& verdict) {
  // One write, so that the lines of several processes do not mix.
  const std::string text = "FAIL " + name + ": " + verdict.reason + "\n";
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

}  // namespace umber::test
