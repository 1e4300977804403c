// SPDX-License-Identifier: Apache-2.0
//
// Measures runs of like bytes, a block at a time. Each function may read a whole block, and counts
// the bytes at its start that belong to the run.
#ifndef UMBER_SRC_READER_SCAN_H_
#define UMBER_SRC_READER_SCAN_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "src/base/line_break.h"
#include "src/base/utf8.h"
#include "src/reader/block.h"
#include "src/reader/text.h"

namespace umber::reader {

inline constexpr uint32_t kBlockBytes = 16;

struct PortableScan {
  // Whether all of `kBlocks` blocks is ASCII, and none null.
  template <size_t kBlocks>
  static bool IsPlain(const char* text) {
    return std::all_of(text, text + kBlocks * kBlockBytes,
                       [](char c) { return c != 0 && IsAscii(c); });
  }
  static uint32_t NameBytes(const char* block) { return Count(block, IsAsciiNameByte); }
  static uint32_t Spaces(const char* block) {
    return Count(block, [](char c) { return c == ' '; });
  }
  // Bytes that surely end no line.
  static uint32_t LineBytes(const char* block) {
    return Count(block, [](char c) { return c > '\r' && IsAscii(c); });
  }
  // Bytes that neither open nor close a block comment, nor end the source.
  static uint32_t CommentBytes(const char* block) {
    return Count(block, [](char c) { return c != '/' && c != '*' && c != 0; });
  }

 private:
  template <typename Belongs>
  static uint32_t Count(const char* block, Belongs belongs) {
    return static_cast<uint32_t>(std::find_if_not(block, block + kBlockBytes, belongs) - block);
  }
};

#ifdef UMBER_HAS_BLOCKS

// Comparisons are signed, so bytes beyond ASCII are below all others.
struct VectorScan {
  template <size_t kBlocks>
  static bool IsPlain(const char* text) {
    return block::All(PlainBytes<kBlocks>(text));
  }
  static uint32_t NameBytes(const char* text) {
    const block::Block bytes = block::Load(text);
    const block::Block letters = Within(block::Or(bytes, block::Splat(0x20)), 'a', 'z');
    return block::CountLeading(
        block::Or(block::Or(letters, Within(bytes, '0', '9')), Equal(bytes, '_')));
  }
  static uint32_t Spaces(const char* text) {
    return block::CountLeading(Equal(block::Load(text), ' '));
  }
  static uint32_t LineBytes(const char* text) {
    return block::CountLeading(Above(block::Load(text), '\r'));
  }
  static uint32_t CommentBytes(const char* text) {
    const block::Block bytes = block::Load(text);
    const block::Block marks = block::Or(Equal(bytes, '/'), Equal(bytes, '*'));
    return block::CountLeading(Equal(block::Or(marks, Equal(bytes, 0)), 0));
  }

 private:
  template <size_t kBlocks>
  static block::Block PlainBytes(const char* text) {
    const block::Block first = Above(block::Load(text), 0);
    if constexpr (kBlocks > 1)
      return block::And(first, PlainBytes<kBlocks - 1>(text + kBlockBytes));
    return first;
  }
  static block::Block Equal(block::Block bytes, int byte) {
    return block::Equal(bytes, block::Splat(byte));
  }
  static block::Block Above(block::Block bytes, int byte) {
    return block::Above(bytes, block::Splat(byte));
  }
  // Moves `last` to the greatest byte, so that one comparison does for both ends.
  static block::Block Within(block::Block bytes, int first, int last) {
    return Above(block::Add(bytes, block::Splat(127 - last)), 126 - (last - first));
  }
};
using Scan = VectorScan;

#else

using Scan = PortableScan;

#endif

// The end of the run that `measure`, one of the functions above, finds at `text`.
template <uint32_t (*measure)(const char*)>
const char* SkipRun(const char* text) {
  for (;;) {
    const uint32_t count = measure(text);
    text += count;
    if (count != kBlockBytes) return text;
  }
}

inline const char* EndOfLine(const char* text) {
  for (;; ++text) {
    text = SkipRun<Scan::LineBytes>(text);
    if (*text == '\n' || *text == 0 || LineBreakLength({text, 3}) != 0) return text;
  }
}

// The source is padded, and known to be UTF-8.
inline Utf8Character CharacterAt(const char* text) { return DecodeUtf8({text, 4}); }

}  // namespace umber::reader

#endif  // UMBER_SRC_READER_SCAN_H_
