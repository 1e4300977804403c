// SPDX-License-Identifier: Apache-2.0
//
// Measures runs of like bytes, a block at a time. Each function may read a whole block, and counts
// the bytes at its start that belong to the run.
#ifndef UMBER_SRC_READER_SCAN_H_
#define UMBER_SRC_READER_SCAN_H_

#include <algorithm>
#include <bit>
#include <cstdint>

#include "src/reader/text.h"

#if defined(__SSE2__) || defined(_M_X64)
#define UMBER_HAS_SSE2
#include <emmintrin.h>
#endif

namespace umber::reader {

inline constexpr uint32_t kBlockBytes = 16;

struct PortableScan {
  // Whether all of it is ASCII, and none null.
  static bool IsPlain(const char* block) {
    return Count(block, [](char c) { return c != 0 && IsAscii(c); }) == kBlockBytes;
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

#ifdef UMBER_HAS_SSE2

// Comparisons are signed, so bytes beyond ASCII are below all others.
struct Sse2Scan {
  static bool IsPlain(const char* block) {
    return _mm_movemask_epi8(Above(Load(block), 0)) == 0xFFFF;
  }
  static uint32_t NameBytes(const char* block) {
    const __m128i bytes = Load(block);
    const __m128i letters = Within(_mm_or_si128(bytes, _mm_set1_epi8(0x20)), 'a', 'z');
    return Count(_mm_or_si128(_mm_or_si128(letters, Within(bytes, '0', '9')), Equal(bytes, '_')));
  }
  static uint32_t Spaces(const char* block) { return Count(Equal(Load(block), ' ')); }
  static uint32_t LineBytes(const char* block) { return Count(Above(Load(block), '\r')); }
  static uint32_t CommentBytes(const char* block) {
    const __m128i bytes = Load(block);
    const __m128i marks = _mm_or_si128(Equal(bytes, '/'), Equal(bytes, '*'));
    return Count(Equal(_mm_or_si128(marks, Equal(bytes, 0)), 0));
  }

 private:
  static __m128i Load(const char* block) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(block));
  }
  static __m128i Equal(__m128i bytes, char c) { return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(c)); }
  static __m128i Above(__m128i bytes, char c) { return _mm_cmpgt_epi8(bytes, _mm_set1_epi8(c)); }
  // Moves `last` to the greatest byte, so that one comparison does for both ends.
  static __m128i Within(__m128i bytes, char first, char last) {
    const __m128i moved = _mm_add_epi8(bytes, _mm_set1_epi8(static_cast<char>(127 - last)));
    return Above(moved, static_cast<char>(126 - (last - first)));
  }
  static uint32_t Count(__m128i belongs) {
    // Adding one carries into the first clear bit, and shows the compiler that there is one.
    const auto mask = static_cast<uint16_t>(_mm_movemask_epi8(belongs));
    return static_cast<uint32_t>(std::countr_zero(mask + 1U));
  }
};
using Scan = Sse2Scan;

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

}  // namespace umber::reader

#endif  // UMBER_SRC_READER_SCAN_H_
