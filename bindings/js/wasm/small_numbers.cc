// SPDX-License-Identifier: Apache-2.0
//
// One small reader of floats, in place of abseil's and the C library's, whose code and tables are
// 17 KB of the download. It rounds as they do, but is slower, and takes no hexadecimal. The lexer
// reads hexadecimal and short literals by itself, so few numbers come here.
#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/charconv.h"
#include "absl/strings/match.h"
#include "src/base/decimal.h"

namespace {

using umber::BinaryFloat;
using umber::Decimal;

// Moves past an exponent, if one starts here.
int64_t ReadExponent(const char*& text, const char* end) {
  if (end - text < 2 || (*text | 0x20) != 'e') return 0;
  const bool is_negative = text[1] == '-';
  const char* digit = text + (is_negative || text[1] == '+' ? 2 : 1);
  int64_t magnitude = 0;
  for (; digit != end && absl::ascii_isdigit(*digit); text = ++digit) {
    magnitude = std::min<int64_t>(magnitude * 10 + (*digit - '0'), UINT32_MAX);
  }
  return is_negative ? -magnitude : magnitude;
}

// Returns where the number ends, or null if none starts at `text`.
const char* ReadDecimal(const char* text, const char* end, Decimal& number) {
  int64_t exponent = -1;
  bool has_point = false;
  bool has_digits = false;
  for (; text != end; ++text) {
    if (*text == '.' && !has_point) {
      has_point = true;
      continue;
    }
    if (!absl::ascii_isdigit(*text)) break;
    has_digits = true;
    if (!has_point) ++exponent;
    if (number.size == 0 && *text == '0') {
      --exponent;
    } else if (number.size < Decimal::kMostDigits) {
      number.digits[number.size++] = *text;
    } else if (*text != '0') {
      // Digits so far out can only break a tie.
      number.digits[number.size - 1] = '1';
    }
  }
  number.DropTrailingZeros();
  number.exponent =
      static_cast<int>(std::clamp<int64_t>(exponent + ReadExponent(text, end), -400, 400));
  return has_digits ? text : nullptr;
}

// An estimate is off by a few doubles at most, and exact comparisons step from there.
double NearestDouble(const Decimal& number) {
  const int count = std::min(number.size, 19);
  uint64_t leading = 0;
  for (int i = 0; i < count; ++i) leading = leading * 10 + (number.digits[i] - '0');
  const int power = number.exponent + 1 - count;
  double value = static_cast<double>(leading) * std::pow(10, power / 2);
  value = std::min(value * std::pow(10, power - power / 2), DBL_MAX);
  while (BinaryFloat::Of(value, false).IsAbove(number)) value = std::nextafter(value, 0);
  while (value <= DBL_MAX && BinaryFloat::Of(value, false).IsBelow(number)) {
    value = std::nextafter(value, HUGE_VAL);
  }
  return value;
}

}  // namespace

absl::from_chars_result absl::from_chars(const char* first, const char* last, double& value,
                                         chars_format /*format*/) {
  const bool is_negative = first != last && *first == '-';
  const char* text = first + (is_negative ? 1 : 0);
  for (const absl::string_view word : {"infinity", "inf", "nan"}) {
    if (!absl::StartsWithIgnoreCase({text, static_cast<size_t>(last - text)}, word)) continue;
    value = std::copysign(word[0] == 'n' ? NAN : HUGE_VAL, is_negative ? -1 : 1);
    return {text + word.size(), {}};
  }
  Decimal number;
  text = ReadDecimal(text, last, number);
  if (text == nullptr) return {first, std::errc::invalid_argument};
  const double magnitude = NearestDouble(number);
  value = is_negative ? -magnitude : magnitude;
  const bool fits = magnitude <= DBL_MAX && (magnitude != 0 || number.size == 0);
  return {text, fits ? std::errc() : std::errc::result_out_of_range};
}

// This rounds twice. Host code alone calls it, for the literals of f16s, which that cannot change.
absl::from_chars_result absl::from_chars(const char* first, const char* last, float& value,
                                         chars_format format) {
  double wide = value;
  const from_chars_result result = from_chars(first, last, wide, format);
  value = static_cast<float>(wide);
  return result;
}

// The linker puts this for strtod, which the reader of JSON calls on numbers that it has checked.
extern "C" double __wrap_strtod(const char* text, char** end) {
  double value = 0;
  *end = const_cast<char*>(absl::from_chars(text, text + std::strlen(text), value).ptr);
  return value;
}
