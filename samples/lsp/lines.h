// SPDX-License-Identifier: Apache-2.0
//
// Between the library's offsets in bytes and the protocol's lines and columns.
#ifndef SAMPLES_LSP_LINES_H_
#define SAMPLES_LSP_LINES_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "samples/lsp/protocol.h"

namespace umber::lsp {

// What a column counts.
enum class Encoding : uint8_t { kUtf16, kUtf8 };

// Lines end as the protocol says, which knows fewer breaks than WGSL.
class Lines {
 public:
  Lines(std::string_view text, Encoding encoding);

  // A position past the end of its line, or of the text, stands for that end.
  uint32_t OffsetOf(const Json& position) const;
  uint32_t LineOf(uint32_t offset) const;
  uint32_t ColumnOf(uint32_t offset) const { return Count(starts_[LineOf(offset)], offset); }
  uint32_t Count(uint32_t begin, uint32_t end) const;
  Json PositionOf(uint32_t offset) const {
    return {{"line", LineOf(offset)}, {"character", ColumnOf(offset)}};
  }
  Json RangeOf(uint32_t begin, uint32_t end) const {
    return {{"start", PositionOf(begin)}, {"end", PositionOf(end)}};
  }

 private:
  uint32_t UnitsOf(char byte) const;

  std::string_view text_;
  Encoding encoding_;
  std::vector<uint32_t> starts_ = {0};
};

}  // namespace umber::lsp

#endif  // SAMPLES_LSP_LINES_H_
