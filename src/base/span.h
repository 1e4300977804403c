// SPDX-License-Identifier: Apache-2.0
//
// A place in the source. Lines and columns are worked out only for a diagnostic.
#ifndef UMBER_SRC_BASE_SPAN_H_
#define UMBER_SRC_BASE_SPAN_H_

#include <cstdint>

namespace umber {

// Byte offsets, from `begin` up to `end`.
struct Span {
  uint32_t begin = 0;
  uint32_t end = 0;

  friend bool operator==(const Span&, const Span&) = default;
};

// For what has no place, such as a wrong option.
inline constexpr Span kNowhere = {UINT32_MAX, UINT32_MAX};

}  // namespace umber

#endif  // UMBER_SRC_BASE_SPAN_H_
