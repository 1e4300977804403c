// SPDX-License-Identifier: Apache-2.0
//
// Asks whether Umber and Tint accept the same mutated shaders.
#ifndef UMBER_TEST_DIFFERENTIAL_VERDICTS_H_
#define UMBER_TEST_DIFFERENTIAL_VERDICTS_H_

#include <cstdint>
#include <string>
#include <vector>

namespace umber::test {

// Mutates the WGSL at `paths`, each a file or a folder. Gives an exit status.
int CompareVerdicts(uint64_t seed, size_t count, const std::vector<std::string>& paths);

}  // namespace umber::test

#endif  // UMBER_TEST_DIFFERENTIAL_VERDICTS_H_
