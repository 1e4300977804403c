// SPDX-License-Identifier: Apache-2.0

#include "src/base/excerpt.h"

#include "src/base/line_break.h"
#include "src/base/utf8.h"

namespace umber {

Excerpt Excerpt::Around(std::string_view source, size_t at) {
  constexpr size_t kMostBytesBefore = 120;
  constexpr size_t kMostBytesAfter = 160;
  Excerpt excerpt = {.text = {}, .begin = at, .at = at};
  while (excerpt.begin > 0 && !excerpt.clipped_before) {
    size_t previous = excerpt.begin - 1;
    while (previous > 0 && excerpt.begin - previous < 4 && IsContinuationByte(source[previous])) {
      --previous;
    }
    if (previous + DecodeUtf8(source.substr(previous)).size != excerpt.begin) {
      previous = excerpt.begin - 1;
    }
    if (LineBreakLength(source.substr(previous)) != 0) break;
    excerpt.clipped_before = at - previous > kMostBytesBefore;
    if (!excerpt.clipped_before) excerpt.begin = previous;
  }
  size_t end = at;
  while (end < source.size() && LineBreakLength(source.substr(end)) == 0) {
    excerpt.clipped_after = end - at >= kMostBytesAfter;
    if (excerpt.clipped_after) break;
    end += DecodeUtf8(source.substr(end)).size;
  }
  excerpt.text = source.substr(excerpt.begin, end - excerpt.begin);
  return excerpt;
}

}  // namespace umber
