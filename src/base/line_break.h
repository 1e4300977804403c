// SPDX-License-Identifier: Apache-2.0
//
// WGSL's line breaks.
#ifndef UMBER_SRC_BASE_LINE_BREAK_H_
#define UMBER_SRC_BASE_LINE_BREAK_H_

#include <cstddef>
#include <string_view>

namespace umber {

// The bytes of the line break that `text` starts with, or 0.
constexpr size_t LineBreakLength(std::string_view text) {
  if (text.empty()) return 0;
  if (text[0] >= '\n' && text[0] <= '\r') return text.starts_with("\r\n") ? 2 : 1;
  if (text.starts_with("\xC2\x85")) return 2;
  return text.starts_with("\xE2\x80\xA8") || text.starts_with("\xE2\x80\xA9") ? 3 : 0;
}

}  // namespace umber

#endif  // UMBER_SRC_BASE_LINE_BREAK_H_
