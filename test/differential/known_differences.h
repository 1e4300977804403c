// SPDX-License-Identifier: Apache-2.0
//
// Where Umber's verdict is meant to differ from a peer's. docs/extensions.md gives the reasons.
#ifndef UMBER_TEST_DIFFERENTIAL_KNOWN_DIFFERENCES_H_
#define UMBER_TEST_DIFFERENTIAL_KNOWN_DIFFERENCES_H_

#include <span>

namespace umber::test {

struct KnownDifference {
  const char* refusal;  // A regular expression for a part of the error of whichever refuses.
  const char* reason;
};

std::span<const KnownDifference> DifferencesFromTint();
std::span<const KnownDifference> DifferencesFromNaga();

}  // namespace umber::test

#endif  // UMBER_TEST_DIFFERENTIAL_KNOWN_DIFFERENCES_H_
