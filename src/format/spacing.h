// SPDX-License-Identifier: Apache-2.0
//
// The spaces between the tokens of one line.
#ifndef UMBER_SRC_FORMAT_SPACING_H_
#define UMBER_SRC_FORMAT_SPACING_H_

#include <cstdint>
#include <vector>

#include "src/format/tokens.h"

namespace umber::format {

bool WantsSpace(const Token& left, const Token& right);

// Of each token that assigns, the spaces before it if the author has lined it up with that of the
// statement before or after, and otherwise 0. What leads up to it counts at its tidy width, so that
// the two still line up afterwards.
std::vector<uint32_t> FindAlignments(const std::vector<Token>& tokens);

}  // namespace umber::format

#endif  // UMBER_SRC_FORMAT_SPACING_H_
