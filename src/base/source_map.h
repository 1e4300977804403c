// SPDX-License-Identifier: Apache-2.0
//
// The files of a module. They lie one after another in a single space of offsets, so that a `Span`
// need not say which file it is in.
#ifndef UMBER_SRC_BASE_SOURCE_MAP_H_
#define UMBER_SRC_BASE_SOURCE_MAP_H_

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "src/base/arena.h"
#include "src/base/span.h"
#include "src/base/vector.h"

namespace umber {

class SourceMap {
 public:
  struct File {
    std::string_view name;  // Empty if the caller gave none.
    std::string_view text;
    uint32_t begin = 0;  // The offset of the text's first byte.
    // For text that a rewrite added: the place where it was put.
    Span origin = kNowhere;
    uint32_t first_line = 1;  // Other than 1 for the part of a file that follows a line marker.

    uint32_t end() const { return begin + static_cast<uint32_t>(text.size()); }
  };

  explicit SourceMap(Arena& arena) : files_(arena) {}

  // Copies neither the name nor the text, so both must outlive the map. The caller keeps the total
  // within `limits::kSourceBytes`.
  File Add(std::string_view name, std::string_view text, Span origin = kNowhere,
           uint32_t first_line = 1) {
    files_.Push({name, text, next_offset(), origin, first_line});
    return files_.back();
  }

  // Where the next file will begin. One offset is left between files, so that the end of each is a
  // position of its own.
  uint32_t next_offset() const { return files_.empty() ? 0 : files_.back().end() + 1; }

  List<File> files() const { return files_.list(); }

  // The file that holds `offset` or ends at it. Null if there is none, as for `kNowhere`.
  const File* Find(uint32_t offset) const {
    const File* file = std::partition_point(files_.begin(), files_.end(),
                                            [=](const File& each) { return each.end() < offset; });
    return file != files_.end() ? file : nullptr;
  }

  // Stops at the end of the file in which `span` begins.
  std::string_view TextOf(Span span) const {
    const File* file = Find(span.begin);
    return file != nullptr ? file->text.substr(span.begin - file->begin, span.end - span.begin)
                           : "";
  }

 private:
  Vector<File> files_;
};

}  // namespace umber

#endif  // UMBER_SRC_BASE_SOURCE_MAP_H_
