// SPDX-License-Identifier: Apache-2.0
//
// The lines by which a C preprocessor says where its output came from.
#ifndef UMBER_SRC_LINK_SYNTAX_LINE_MARKERS_H_
#define UMBER_SRC_LINK_SYNTAX_LINE_MARKERS_H_

#include <optional>

#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/base/source_map.h"
#include "umber/program.h"

namespace umber::link {

// `reader::LoadFile`, for an empty `sources`. It blanks out each marker, and adds the text between
// markers as files of their own, which lie just as they do in the whole text. That is returned.
std::optional<SourceMap::File> LoadWithLineMarkers(SourceFile file, SourceMap& sources,
                                                   Arena& arena, Diagnostics& diagnostics);

}  // namespace umber::link

#endif  // UMBER_SRC_LINK_SYNTAX_LINE_MARKERS_H_
