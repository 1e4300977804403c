// SPDX-License-Identifier: Apache-2.0
//
// Tests on mutants of the WGSL at `paths`, each a file or a folder. Each gives an exit status.
#ifndef UMBER_TEST_DIFFERENTIAL_MUTANTS_H_
#define UMBER_TEST_DIFFERENTIAL_MUTANTS_H_

#include <cstdint>
#include <string>
#include <vector>

namespace umber::test {

// Asks whether Umber and Tint accept the same mutants.
int CompareVerdicts(uint64_t seed, size_t count, const std::vector<std::string>& paths);

// Prints valid mutants as a corpus, so that umber-conformance can have their code validated.
int PrintValidMutants(uint64_t seed, size_t count, const std::vector<std::string>& paths);

}  // namespace umber::test

#endif  // UMBER_TEST_DIFFERENTIAL_MUTANTS_H_
