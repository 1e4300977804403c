// SPDX-License-Identifier: Apache-2.0
//
// Puts cases through the compiler and an oracle, and says how each went.
#ifndef UMBER_TEST_CONFORMANCE_CHECKER_H_
#define UMBER_TEST_CONFORMANCE_CHECKER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "test/conformance/corpus.h"
#include "test/harness/oracle.h"

namespace umber::test {

enum class Mode : uint8_t { kValidate, kTranslate, kExecute };

struct CheckSettings {
  Mode mode = Mode::kValidate;
  Options options;         // What each case's own options start from.
  bool pipelines = true;   // Whether kValidate checks the verdicts on pipelines too.
  bool show_code = false;  // Adds the source, and any generated text, to a failure.
};

// One verdict for each case, or none for a case that the mode has nothing to say about: an invalid
// module when translating. The case alone decides that, never the compiler.
std::vector<std::optional<Verdict>> CheckCases(std::span<const RawCase> cases,
                                               const CheckSettings& settings, Oracle& oracle);

}  // namespace umber::test

#endif  // UMBER_TEST_CONFORMANCE_CHECKER_H_
