// SPDX-License-Identifier: Apache-2.0
//
// Turns the spans of diagnostics into the places that a caller sees.
#ifndef UMBER_SRC_BASE_LOCATE_H_
#define UMBER_SRC_BASE_LOCATE_H_

#include <span>
#include <string_view>

#include "src/base/source_map.h"
#include "umber/diagnostic.h"

namespace umber {

// Moves `position` past one line break or byte of `source`.
void Advance(std::string_view source, Position& position);

// Each range comes with only its offsets, which are in `sources`. This makes them relative to their
// file, and fills in the rest of the range, the file's name and the excerpt.
void Locate(std::span<Diagnostic> diagnostics, const SourceMap& sources);

}  // namespace umber

#endif  // UMBER_SRC_BASE_LOCATE_H_
