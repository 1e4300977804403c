// SPDX-License-Identifier: Apache-2.0
//
// Sixteen bytes in a vector register, for each processor that has one. It defines
// `UMBER_HAS_BLOCKS` on those. Bytes are signed, and a comparison gives all ones where it holds.
#ifndef UMBER_SRC_READER_BLOCK_H_
#define UMBER_SRC_READER_BLOCK_H_

#include <bit>
#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#define UMBER_HAS_BLOCKS
#include <emmintrin.h>

namespace umber::reader::block {

using Block = __m128i;
inline Block Load(const char* text) {
  return _mm_loadu_si128(reinterpret_cast<const Block*>(text));
}
inline Block Splat(int byte) { return _mm_set1_epi8(static_cast<char>(byte)); }
inline Block Add(Block a, Block b) { return _mm_add_epi8(a, b); }
inline Block And(Block a, Block b) { return _mm_and_si128(a, b); }
inline Block Or(Block a, Block b) { return _mm_or_si128(a, b); }
inline Block Equal(Block a, Block b) { return _mm_cmpeq_epi8(a, b); }
inline Block Above(Block a, Block b) { return _mm_cmpgt_epi8(a, b); }
// The number of bytes at the start for which a comparison holds.
inline uint32_t CountLeading(Block holds) {
  // Adding one carries into the first clear bit, and shows the compiler that there is one.
  const auto mask = static_cast<uint16_t>(_mm_movemask_epi8(holds));
  return static_cast<uint32_t>(std::countr_zero(mask + 1U));
}
inline bool All(Block holds) { return _mm_movemask_epi8(holds) == 0xFFFF; }

}  // namespace umber::reader::block

#elif defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#define UMBER_HAS_BLOCKS
#include <arm_neon.h>

namespace umber::reader::block {

using Block = int8x16_t;
inline Block Load(const char* text) { return vld1q_s8(reinterpret_cast<const int8_t*>(text)); }
inline Block Splat(int byte) { return vdupq_n_s8(static_cast<int8_t>(byte)); }
inline Block Add(Block a, Block b) { return vaddq_s8(a, b); }
inline Block And(Block a, Block b) { return vandq_s8(a, b); }
inline Block Or(Block a, Block b) { return vorrq_s8(a, b); }
inline Block Equal(Block a, Block b) { return vreinterpretq_s8_u8(vceqq_s8(a, b)); }
inline Block Above(Block a, Block b) { return vreinterpretq_s8_u8(vcgtq_s8(a, b)); }
// NEON cannot gather one bit of each byte, but a narrowing shift gathers four.
inline uint64_t Nibbles(Block holds) {
  return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_s8(holds), 4)), 0);
}
inline uint32_t CountLeading(Block holds) {
  return static_cast<uint32_t>(std::countr_one(Nibbles(holds))) / 4;
}
inline bool All(Block holds) { return Nibbles(holds) == UINT64_MAX; }

}  // namespace umber::reader::block

#elif defined(__wasm_simd128__)
#define UMBER_HAS_BLOCKS
#include <wasm_simd128.h>

namespace umber::reader::block {

using Block = v128_t;
inline Block Load(const char* text) { return wasm_v128_load(text); }
inline Block Splat(int byte) { return wasm_i8x16_splat(static_cast<int8_t>(byte)); }
inline Block Add(Block a, Block b) { return wasm_i8x16_add(a, b); }
inline Block And(Block a, Block b) { return wasm_v128_and(a, b); }
inline Block Or(Block a, Block b) { return wasm_v128_or(a, b); }
inline Block Equal(Block a, Block b) { return wasm_i8x16_eq(a, b); }
inline Block Above(Block a, Block b) { return wasm_i8x16_gt(a, b); }
inline uint32_t CountLeading(Block holds) {
  return static_cast<uint32_t>(std::countr_one(uint32_t{wasm_i8x16_bitmask(holds)}));
}
inline bool All(Block holds) { return wasm_i8x16_all_true(holds); }

}  // namespace umber::reader::block

#endif

#endif  // UMBER_SRC_READER_BLOCK_H_
