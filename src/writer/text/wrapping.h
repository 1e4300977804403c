// SPDX-License-Identifier: Apache-2.0
//
// Breaks the long lines of generated code.
#ifndef UMBER_SRC_WRITER_TEXT_WRAPPING_H_
#define UMBER_SRC_WRITER_TEXT_WRAPPING_H_

#include <cstddef>
#include <string_view>

#include "src/writer/text/buffer.h"

namespace umber::writer::text {

inline constexpr size_t kWidestLine = 120;

// Appends `text`. A line of more than `kWidestLine` columns is broken after a comma or before an
// operator, in as few brackets as can be. Directives and `//` comments stay whole.
void AppendWrapped(std::string_view text, Buffer& out);

}  // namespace umber::writer::text

#endif  // UMBER_SRC_WRITER_TEXT_WRAPPING_H_
