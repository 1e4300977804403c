// SPDX-License-Identifier: Apache-2.0
//
// The line of source that a diagnostic keeps, so that it can be shown without its program.
#ifndef UMBER_SRC_BASE_EXCERPT_H_
#define UMBER_SRC_BASE_EXCERPT_H_

#include <cstddef>
#include <string>
#include <string_view>

namespace umber {

struct Excerpt {
  // The line of `source` that holds the offset `at`, or the part of a long line that is near it.
  static Excerpt Around(std::string_view source, size_t at);

  std::string text;
  size_t begin = 0;  // The offset of `text` in the source.
  size_t at = 0;
  bool clipped_before = false;
  bool clipped_after = false;
};

}  // namespace umber

#endif  // UMBER_SRC_BASE_EXCERPT_H_
