// SPDX-License-Identifier: Apache-2.0
//
// How one check ended.
#ifndef UMBER_TEST_HARNESS_VERDICT_H_
#define UMBER_TEST_HARNESS_VERDICT_H_

#include <cstdint>
#include <string>
#include <utility>

namespace umber::test {

struct Verdict {
  enum class Kind : uint8_t { kPassed, kFailed, kSkipped };

  static Verdict Passed() { return {Kind::kPassed, {}}; }
  static Verdict Failed(std::string reason) { return {Kind::kFailed, std::move(reason)}; }
  // Only for a named limit of the target, or a tool that is absent or shown to be at fault.
  // Skips are counted by reason, so keep the case's own details out of it.
  static Verdict Skipped(std::string reason) { return {Kind::kSkipped, std::move(reason)}; }

  bool passed() const { return kind == Kind::kPassed; }
  bool failed() const { return kind == Kind::kFailed; }
  bool skipped() const { return kind == Kind::kSkipped; }

  Kind kind = Kind::kPassed;
  std::string reason;
};

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_VERDICT_H_
