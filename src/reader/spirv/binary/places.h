// SPDX-License-Identifier: Apache-2.0
//
// Says which instruction a diagnostic is about, and where the module says that it came from.
#ifndef UMBER_SRC_READER_SPIRV_BINARY_PLACES_H_
#define UMBER_SRC_READER_SPIRV_BINARY_PLACES_H_

#include <cstdint>
#include <span>

#include "src/base/arena.h"
#include "umber/diagnostic.h"

namespace umber::reader::spirv {

// The ranges of `diagnostics` and of their notes come as offsets into `words`. Each message gets
// the instruction there, and each range becomes the original source line, or nothing.
void NamePlaces(std::span<Diagnostic> diagnostics, List<uint32_t> words);

}  // namespace umber::reader::spirv

#endif  // UMBER_SRC_READER_SPIRV_BINARY_PLACES_H_
