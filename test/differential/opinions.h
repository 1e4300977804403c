// SPDX-License-Identifier: Apache-2.0
//
// Second opinions on the extensions of native engines, which have no conformance suite.
#ifndef UMBER_TEST_DIFFERENTIAL_OPINIONS_H_
#define UMBER_TEST_DIFFERENTIAL_OPINIONS_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace umber::test {

// Asks whether Umber and `peer`, which is "tint" or "naga", accept the same of the shaders at
// `paths`, and of `count` mutants of them. Gives an exit status.
int CompareOpinions(const std::string& peer, uint64_t seed, size_t count,
                    const std::vector<std::string>& paths);

}  // namespace umber::test

#endif  // UMBER_TEST_DIFFERENTIAL_OPINIONS_H_
