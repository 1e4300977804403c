// SPDX-License-Identifier: Apache-2.0
//
// The source as Unicode text: its encoding, its blankspace and the characters of its names.
#ifndef UMBER_SRC_READER_TEXT_H_
#define UMBER_SRC_READER_TEXT_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/base/source_map.h"
#include "src/base/span.h"
#include "umber/program.h"

namespace umber::reader {

// Zero bytes after the source, so that the lexer may read a block at any place in it.
inline constexpr size_t kSourcePadding = 32;

// Adds a padded copy of `file` to `sources`. Returns nothing, after an error, if it is not UTF-8 or
// holds a null, or if it would pass the size limit; in that last case it is not added.
std::optional<SourceMap::File> LoadFile(SourceFile file, Span origin, SourceMap& sources,
                                        Arena& arena, Diagnostics& diagnostics);

// A piece of a message: `value` in upper-case hexadecimal, with at least `digits` digits.
struct Hexadecimal {
  uint32_t value;
  uint32_t digits;

  void operator()(Formatter& out) const;
};

// XID_Continue and XID_Start, the second being part of the first.
enum class IdentifierClass : uint8_t { kNone, kContinue, kStart };
IdentifierClass IdentifierClassOf(char32_t code_point);

constexpr bool IsWideBlankspace(char32_t c) {
  return c == 0x85 || c == 0x200E || c == 0x200F || c == 0x2028 || c == 0x2029;
}

constexpr bool IsAscii(char c) { return static_cast<uint8_t>(c) < 0x80; }
constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
inline constexpr auto kAsciiNameBytes = [] {
  std::array<bool, 256> table = {};
  for (uint8_t c = 0; c < 0x80; ++c) {
    table[c] =
        ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || IsDigit(static_cast<char>(c)) || c == '_';
  }
  return table;
}();
constexpr bool IsAsciiNameByte(char c) { return kAsciiNameBytes[static_cast<uint8_t>(c)]; }

}  // namespace umber::reader

#endif  // UMBER_SRC_READER_TEXT_H_
