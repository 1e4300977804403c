// SPDX-License-Identifier: Apache-2.0
//
// The style: where lines may end, and how far the next is indented.
//
// A break that the printer may take is one that is kept if the author made it. So a second run
// finds the choices of the first already made.
#ifndef UMBER_SRC_FORMAT_LAYOUT_H_
#define UMBER_SRC_FORMAT_LAYOUT_H_

#include <vector>

#include "src/format/document.h"
#include "src/format/tokens.h"

namespace umber::format {

// It recurses on brackets, which the parser has limited.
std::vector<Item> LayOut(const Tokens& tokens);

}  // namespace umber::format

#endif  // UMBER_SRC_FORMAT_LAYOUT_H_
