// SPDX-License-Identifier: Apache-2.0
//
// Finds files, lines and columns, for debug information.
#ifndef UMBER_SRC_WRITER_LINE_TABLE_H_
#define UMBER_SRC_WRITER_LINE_TABLE_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "src/base/arena.h"
#include "src/base/line_break.h"
#include "src/base/source_map.h"
#include "src/base/vector.h"

namespace umber::writer {

class LineTable {
 public:
  struct Position {
    uint32_t line;    // From 1.
    uint32_t column;  // From 1, in bytes.
    uint32_t file;    // From 0, up to `file_count`.
  };

  // `unnamed` is what to call a file that has no name.
  LineTable(Arena& arena, const SourceMap& sources, std::string_view unnamed)
      : sources_(sources), unnamed_(unnamed), starts_(arena), first_lines_(arena) {
    for (const SourceMap::File& file : sources.files()) {
      first_lines_.Push(static_cast<uint32_t>(starts_.size()) - (file.first_line - 1));
      starts_.Push(file.begin);
      for (size_t offset = 0; offset < file.text.size();) {
        const size_t length = LineBreakLength(file.text.substr(offset));
        offset += std::max<size_t>(length, 1);
        if (length != 0) starts_.Push(file.begin + static_cast<uint32_t>(offset));
      }
    }
  }

  // `offset` must be in one of the files.
  Position Find(uint32_t offset) const {
    const auto file = static_cast<uint32_t>(sources_.Find(offset) - sources_.files().data());
    const uint32_t* next = std::upper_bound(starts_.begin(), starts_.end(), offset);
    return {static_cast<uint32_t>(next - starts_.begin()) - first_lines_[file],
            offset - next[-1] + 1, file};
  }

  size_t file_count() const { return first_lines_.size(); }
  std::string_view NameOf(size_t file) const {
    const std::string_view name = sources_.files()[file].name;
    return name.empty() ? unnamed_ : name;
  }

 private:
  const SourceMap& sources_;
  std::string_view unnamed_;
  Vector<uint32_t> starts_;       // The offset of each line of each file.
  Vector<uint32_t> first_lines_;  // By file: the index in `starts_` that its line 1 would have.
};

}  // namespace umber::writer

#endif  // UMBER_SRC_WRITER_LINE_TABLE_H_
