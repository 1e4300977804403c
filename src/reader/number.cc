// SPDX-License-Identifier: Apache-2.0
//
// Reads numeric literals. A float is rounded to the nearest double, then to its type.
#include "src/reader/number.h"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>
#include <system_error>

#include "absl/strings/charconv.h"
#include "src/base/inlining.h"
#include "src/reader/text.h"

namespace umber::reader {
namespace {

using ast::TypeKind;

// So many decimal digits cannot overflow 64 bits.
constexpr ptrdiff_t kSafeDigits = 19;

constexpr bool IsLetter(char c, char lower) { return (c | 0x20) == lower; }

constexpr int HexDigit(char c) {
  if (IsDigit(c)) return c - '0';
  return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

// Moves past an exponent, if `letter` starts one here.
bool ReadExponent(const char*& text, char letter, int32_t& exponent) {
  // Beyond what the digits of any source can make up for.
  constexpr int32_t kHuge = 200'000'000;
  if (!IsLetter(*text, letter)) return false;
  const bool negative = text[1] == '-';
  const char* digit = text + (negative || text[1] == '+' ? 2 : 1);
  if (!IsDigit(*digit)) return false;
  int32_t magnitude = 0;
  for (; IsDigit(*digit); ++digit) magnitude = std::min(magnitude * 10 + (*digit - '0'), kHuge);
  exponent += negative ? -magnitude : magnitude;
  text = digit;
  return true;
}

Number IntegerEndingAt(const char* end, uint64_t value, bool overflowed) {
  TypeKind type = TypeKind::kAbstractInt;
  uint64_t greatest = INT64_MAX;
  if (*end == 'u' || *end == 'i') {
    type = *end == 'u' ? TypeKind::kU32 : TypeKind::kI32;
    greatest = *end == 'u' ? UINT32_MAX : INT32_MAX;
    ++end;
  } else if (*end == 'l' && (end[1] == 'u' || end[1] == 'i')) {
    type = end[1] == 'u' ? TypeKind::kU64 : TypeKind::kI64;
    if (end[1] == 'u') greatest = UINT64_MAX;
    end += 2;
  }
  return {end,
          {value},
          type,
          overflowed || value > greatest ? NumberFault::kRange : NumberFault::kNone};
}

Number FloatEndingAt(const char* end, double value) {
  TypeKind type = TypeKind::kAbstractFloat;
  bool fits = value <= DBL_MAX;
  if (*end == 'f') {
    type = TypeKind::kF32;
    fits = value <= FLT_MAX;
    if (fits) value = static_cast<float>(value);
    ++end;
  } else if (*end == 'h') {
    type = TypeKind::kF16;
    fits = value <= ast::kMaxF16;
    if (fits) value = ast::FromF16Bits(ast::ToF16Bits(value));
    ++end;
  } else if (*end == 'l' && end[1] == 'f') {
    type = TypeKind::kF64;
    end += 2;
  }
  return {end, ast::Lane::Float(value), type, fits ? NumberFault::kNone : NumberFault::kRange};
}

// The f32 that `digits` times ten to the `exponent` gives, if an estimate shows it. That fails only
// very near a tie between two, or at the ends of the range. `digits` may be off by one in 10^18.
std::optional<double> EstimateF32(uint64_t digits, int32_t exponent) {
  constexpr int32_t kStep = std::size(kPowersOfTen) - 1;
  if (std::abs(exponent) > 3 * kStep) return std::nullopt;
  double scale = 1;
  int32_t power = std::abs(exponent);
  for (; power > kStep; power -= kStep) scale *= kPowersOfTen[kStep];
  scale *= kPowersOfTen[power];
  const auto whole = static_cast<double>(digits);
  const double estimate = exponent < 0 ? whole / scale : whole * scale;
  // Four roundings and the dropped digits come to far less than this margin, so the nearest double
  // lies between the two bounds, and rounding keeps their order.
  const double low = estimate * (1 - 0x1p-48);
  const double high = estimate * (1 + 0x1p-48);
  if (high > FLT_MAX || static_cast<float>(low) != static_cast<float>(high)) return std::nullopt;
  return static_cast<float>(low);
}

// The literal from `begin` to `end` is `digits` times ten to the `exponent`, if `digits` is known.
UMBER_NOINLINE Number ReadLongFloat(const char* begin, const char* end,
                                    std::optional<uint64_t> digits, int32_t exponent) {
  if (*end == 'f' && digits) {
    if (const auto value = EstimateF32(*digits, exponent))
      return {end + 1, ast::Lane::Float(*value), TypeKind::kF32};
  }
  double value = 0;
  if (absl::from_chars(begin, end, value).ec == std::errc::result_out_of_range) {
    value = value > 1 ? HUGE_VAL : 0;
  }
  return FloatEndingAt(end, value);
}

Number FinishDecimal(const char* const begin, const Digits& read) {
  const char* text = read.end;
  const uint64_t digits = read.value;
  const ptrdiff_t count = read.point - begin;
  const bool has_point = read.point != read.end;
  int32_t exponent = -read.places;
  while (IsDigit(*text)) ++text;
  if (!ReadExponent(text, 'e', exponent) && !has_point) {
    if (count > 1 && *begin == '0')
      return {text, {}, TypeKind::kAbstractInt, NumberFault::kLeadingZero};
    if (*text != 'f' && *text != 'h' && (*text != 'l' || text[1] != 'f')) {
      constexpr std::string_view kGreatest = "18446744073709551615";
      const bool overflowed =
          count > kSafeDigits &&
          (count > kSafeDigits + 1 || std::string_view(begin, kGreatest.size()) > kGreatest);
      return IntegerEndingAt(text, digits, overflowed);
    }
  }
  if (count > kSafeDigits) return ReadLongFloat(begin, text, std::nullopt, exponent);

  // One operation on two exact doubles rounds correctly.
  const auto power = static_cast<size_t>(std::abs(exponent));
  if (digits >> DBL_MANT_DIG != 0 || power >= std::size(kPowersOfTen)) {
    return ReadLongFloat(begin, text, digits, exponent);
  }
  const auto whole = static_cast<double>(static_cast<int64_t>(digits));
  return FloatEndingAt(text,
                       exponent < 0 ? whole / kPowersOfTen[power] : whole * kPowersOfTen[power]);
}

// `text` follows the 0x.
UMBER_NOINLINE Number ReadHexadecimal(const char* text) {
  uint64_t bits = 0;
  int32_t exponent = 0;
  bool has_point = false;
  bool has_digits = false;
  for (;; ++text) {
    if (*text == '.' && !has_point) {
      has_point = true;
      continue;
    }
    const int digit = HexDigit(*text);
    if (digit < 0) break;
    has_digits = true;
    if (has_point) exponent -= 4;
    if (bits >> 60 == 0) {
      bits = bits << 4 | static_cast<uint64_t>(digit);
    } else {
      // The lowest bit stands for all that were dropped: it breaks a tie in rounding.
      bits |= digit != 0 ? 1 : 0;
      exponent += 4;
    }
  }
  if (!has_digits) return {text, {}, TypeKind::kAbstractInt, NumberFault::kNoDigits};
  const bool has_exponent = ReadExponent(text, 'p', exponent);
  if (!has_point && !has_exponent) return IntegerEndingAt(text, bits, exponent != 0);

  const double value = std::ldexp(static_cast<double>(bits), exponent);
  Number number = FloatEndingAt(text, value);
  if (number.type == TypeKind::kAbstractFloat || number.fault != NumberFault::kNone) return number;
  if (!has_exponent) return {text, {}, TypeKind::kAbstractFloat, NumberFault::kSuffix};
  const bool double_is_exact =
      bits == 0 || (value != 0 && bits >> std::countr_zero(bits) >> DBL_MANT_DIG == 0);
  if (!double_is_exact || number.value.AsFloat() != value) number.fault = NumberFault::kInexact;
  return number;
}

}  // namespace

UMBER_NOINLINE Number FinishNumber(const char* text, Digits digits) {
  Number number = text[0] == '0' && IsLetter(text[1], 'x') ? ReadHexadecimal(text + 2)
                                                           : FinishDecimal(text, digits);
  if (IsAsciiNameByte(*number.end) && number.fault == NumberFault::kNone) {
    number.fault = NumberFault::kSuffix;
  }
  return number;
}

}  // namespace umber::reader
