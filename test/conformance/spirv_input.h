// SPDX-License-Identifier: Apache-2.0
//
// `umber-conformance spirv` and `spirv-optimized`: a corpus of SPIR-V modules, through the reader.
#ifndef UMBER_TEST_CONFORMANCE_SPIRV_INPUT_H_
#define UMBER_TEST_CONFORMANCE_SPIRV_INPUT_H_

#include <span>

#include "test/conformance/corpus.h"
#include "test/harness/tally.h"

namespace umber::test {

// A case passes if Tint accepts its WGSL, and the SPIR-V of each entry point validates. One that
// need not be translated may be refused, with a diagnostic that names the feature.
Tally RunSpirvCases(std::span<const RawCase> cases, bool optimizes);

}  // namespace umber::test

#endif  // UMBER_TEST_CONFORMANCE_SPIRV_INPUT_H_
