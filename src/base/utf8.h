// SPDX-License-Identifier: Apache-2.0
//
// Decoding of text that may not be UTF-8.
#ifndef UMBER_SRC_BASE_UTF8_H_
#define UMBER_SRC_BASE_UTF8_H_

#include <cstdint>
#include <string_view>

namespace umber {

struct Utf8Character {
  char32_t code_point = 0xFFFD;
  uint8_t size = 1;  // In bytes.
  bool valid = false;
};

constexpr bool IsContinuationByte(char byte) { return (byte & 0xC0) == 0x80; }

// The first character of `text`, which is not empty. A byte that starts no well-formed sequence
// reads as an invalid U+FFFD.
constexpr Utf8Character DecodeUtf8(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return {lead, 1, true};
  if (lead < 0xC2 || lead > 0xF4) return {};
  const uint8_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (text.size() < size) return {};
  char32_t code_point = lead & (0x7F >> size);
  for (size_t i = 1; i < size; ++i) {
    if (!IsContinuationByte(text[i])) return {};
    code_point = (code_point << 6) | (text[i] & 0x3F);
  }
  const bool overlong = (size == 3 && code_point < 0x800) || (size == 4 && code_point < 0x10000);
  const bool surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
  if (overlong || surrogate || code_point > 0x10FFFF) return {};
  return {code_point, size, true};
}

// Whether a character moves the cursor, starts an escape sequence or reorders the text around it.
constexpr bool IsControlCharacter(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c <= 0x9F) || c == 0x61C || c == 0x200E || c == 0x200F ||
         (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

}  // namespace umber

#endif  // UMBER_SRC_BASE_UTF8_H_
