// SPDX-License-Identifier: Apache-2.0

#include "src/base/float_text.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iterator>

#include "src/base/decimal.h"

namespace umber {
namespace {

// As in "12.5" or, with an exponent, "1.25e+01".
std::string_view SpellDecimal(bool is_negative, const Decimal& number, bool has_exponent,
                              FloatText& text) {
  char* end = text;
  if (is_negative) *end++ = '-';
  const int units = has_exponent ? 0 : number.exponent;  // The index of the digit before the point.
  for (int i = std::min(units, 0); i <= units || i < number.size; ++i) {
    if (i == units + 1) *end++ = '.';
    *end++ = i >= 0 && i < number.size ? number.digits[i] : '0';
  }
  if (has_exponent) {
    *end++ = 'e';
    *end++ = number.exponent < 0 ? '-' : '+';
    if (std::abs(number.exponent) < 10) *end++ = '0';
    end = std::to_chars(end, std::end(text), std::abs(number.exponent)).ptr;
  }
  return {text, end};
}

std::string_view SpellNonFinite(double number, FloatText& text) {
  const std::string_view name = std::isnan(number) ? "-nan" : "-inf";
  return {text, std::copy(name.begin() + (std::signbit(number) ? 0 : 1), name.end(), text)};
}

Decimal FewestDigits(const BinaryFloat& number, const Decimal& exact) {
  for (int count = 1; count < exact.size; ++count) {
    const Decimal nearest = exact.Rounded(count);
    if (nearest > exact ? !number.IsBelow(nearest) : !number.IsAbove(nearest)) return nearest;
    // A power of two stands for more numbers above it than below, so the next digit up may serve.
    if (!number.has_close_predecessor) continue;
    const Decimal above = exact.RoundedUp(count);
    if (!number.IsBelow(above)) return above;
  }
  return exact;
}

}  // namespace

std::string_view SpellRounded(double number, int precision, FloatText& text) {
  if (!std::isfinite(number)) return SpellNonFinite(number, text);
  const Decimal rounded = BinaryFloat::Of(number, false).Exact().Rounded(precision);
  const bool has_exponent = rounded.exponent < -4 || rounded.exponent >= precision;
  return SpellDecimal(std::signbit(number), rounded, has_exponent, text);
}

std::string_view SpellByTrial(double number, bool is_single, FloatText& text) {
  if (!std::isfinite(number)) return SpellNonFinite(number, text);
  const BinaryFloat binary = BinaryFloat::Of(number, is_single);
  const Decimal exact = binary.Exact();
  const Decimal fewest = FewestDigits(binary, exact);

  // The form without an exponent wins unless it is longer. In it, a whole number is exact.
  const int places = std::max(fewest.size - 1 - fewest.exponent, 0);
  const int plain_size = std::max(fewest.exponent, 0) + 1 + (places > 0 ? places + 1 : 0);
  const bool has_exponent = plain_size > fewest.size + (fewest.size > 1 ? 1 : 0) + 4;
  return SpellDecimal(std::signbit(number), has_exponent || places > 0 ? fewest : exact,
                      has_exponent, text);
}

}  // namespace umber
