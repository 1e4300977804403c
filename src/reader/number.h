// SPDX-License-Identifier: Apache-2.0
//
// Numeric literals.
#ifndef UMBER_SRC_READER_NUMBER_H_
#define UMBER_SRC_READER_NUMBER_H_

#include <cstdint>

#include "src/ast/types/type.h"
#include "src/ast/types/value.h"
#include "src/base/inlining.h"
#include "src/reader/text.h"

namespace umber::reader {

enum class NumberFault : uint8_t {
  kNone,
  kLeadingZero,
  kNoDigits,
  kSuffix,  // Letters follow that are no suffix for it.
  kRange,
  kInexact,
};

struct Number {
  const char* end;  // After the longest literal there, and its suffix.
  ast::Lane value;  // Meaningless after a fault.
  ast::TypeKind type;
  NumberFault fault = NumberFault::kNone;
};

// Those that a double holds exactly.
inline constexpr double kPowersOfTen[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                          1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                          1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

// The decimal digits at the start of a literal, and its point if it has one.
struct Digits {
  const char* point;  // Or `end`, if there is none.
  const char* end;    // This may leave out the last digits of a long fraction.
  uint64_t value;     // Meaningless if more than 19 digits precede the point.
  int32_t places;     // After the point.
};

UMBER_INLINE Digits ReadDigits(const char* text) {
  // The digits of a fraction stop here, before they can overflow. No double is exact anyway.
  constexpr uint64_t kEnough = 1'000'000'000'000'000'000;
  const auto digit = [&] { return uint64_t{static_cast<uint8_t>(*text)} - '0'; };
  uint64_t value = 0;
  for (; digit() < 10; ++text) value = value * 10 + digit();
  const char* const point = text;
  if (*point != '.') return {point, point, value, 0};
  for (++text; value < kEnough && digit() < 10; ++text) value = value * 10 + digit();
  return {point, text, value, static_cast<int32_t>(text - point - 1)};
}

// Any literal, whose `digits` have been read.
Number FinishNumber(const char* text, Digits digits);

// `text` starts with a digit, or a point and a digit, and ends with a null. Most literals are too
// short to be out of range or to round twice, and have no exponent and no suffix but `u` or `f`.
UMBER_INLINE Number ReadNumber(const char* text) {
  using enum ast::TypeKind;
  const Digits digits = ReadDigits(text);
  const char* const end = digits.end;
  if (digits.point == end) {
    if (end - text <= (*text == '0' ? 1 : 9)) {
      if (!IsAsciiNameByte(*end)) return {end, {digits.value}, kAbstractInt};
      if (*end == 'u' && !IsAsciiNameByte(end[1])) return {end + 1, {digits.value}, kU32};
    }
  } else if (end - text <= 16) {
    const double value =
        static_cast<double>(static_cast<int64_t>(digits.value)) / kPowersOfTen[digits.places];
    if (!IsAsciiNameByte(*end)) return {end, ast::Lane::Float(value), kAbstractFloat};
    if (*end == 'f' && !IsAsciiNameByte(end[1]))
      return {end + 1, ast::Lane::Float(static_cast<float>(value)), kF32};
  }
  return FinishNumber(text, digits);
}

}  // namespace umber::reader

#endif  // UMBER_SRC_READER_NUMBER_H_
