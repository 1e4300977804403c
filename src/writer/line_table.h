// SPDX-License-Identifier: Apache-2.0
//
// Finds lines and columns in the source, for debug information.
#ifndef UMBER_SRC_WRITER_LINE_TABLE_H_
#define UMBER_SRC_WRITER_LINE_TABLE_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "src/base/arena.h"
#include "src/base/line_break.h"
#include "src/base/vector.h"

namespace umber::writer {

class LineTable {
 public:
  // Both count from 1, and the column counts bytes.
  struct Position {
    uint32_t line;
    uint32_t column;
  };

  LineTable(Arena& arena, std::string_view source) : starts_(arena) {
    starts_.Push(0);
    for (size_t offset = 0; offset < source.size();) {
      const size_t length = LineBreakLength(source.substr(offset));
      offset += std::max<size_t>(length, 1);
      if (length != 0) starts_.Push(static_cast<uint32_t>(offset));
    }
  }

  Position Find(uint32_t offset) const {
    const uint32_t* next = std::upper_bound(starts_.begin(), starts_.end(), offset);
    return {static_cast<uint32_t>(next - starts_.begin()), offset - next[-1] + 1};
  }

 private:
  Vector<uint32_t> starts_;
};

}  // namespace umber::writer

#endif  // UMBER_SRC_WRITER_LINE_TABLE_H_
