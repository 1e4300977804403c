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
  // From the best to the worst.
  enum class Kind : uint8_t { kPassed, kRefused, kSkipped, kFailed };

  static Verdict Passed() { return {Kind::kPassed, {}}; }
  static Verdict Failed(std::string reason) { return {Kind::kFailed, std::move(reason)}; }
  // The compiler generated nothing, and had the right to: see refusals.h.
  static Verdict Refused(std::string reason) { return {Kind::kRefused, std::move(reason)}; }
  // There was nothing to check, or a tool is absent, limited or shown to be at fault. Refusals and
  // skips are counted by reason, so keep the case's own details out of it.
  static Verdict Skipped(std::string reason) { return {Kind::kSkipped, std::move(reason)}; }

  bool passed() const { return kind == Kind::kPassed; }
  bool failed() const { return kind == Kind::kFailed; }
  bool refused() const { return kind == Kind::kRefused; }
  bool skipped() const { return kind == Kind::kSkipped; }

  Kind kind = Kind::kPassed;
  std::string reason;
};

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_VERDICT_H_
