// SPDX-License-Identifier: Apache-2.0
//
// Changes a SPIR-V module so that it stays well formed: its header is whole, each instruction has
// its true length, and operands are drawn from those that the module already has in such a place.
#ifndef UMBER_FUZZERS_SPIRV_MUTATOR_H_
#define UMBER_FUZZERS_SPIRV_MUTATOR_H_

#include <cstdint>
#include <vector>

#include "fuzzers/random.h"

namespace umber::fuzz {

// Returns false, and changes nothing, unless `words` are well formed.
bool MutateSpirv(std::vector<uint32_t>& words, Random& random);

}  // namespace umber::fuzz

#endif  // UMBER_FUZZERS_SPIRV_MUTATOR_H_
