// SPDX-License-Identifier: Apache-2.0

#include "src/base/decimal.h"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <string_view>

namespace umber {

Decimal Decimal::Of(uint64_t mantissa, int power) {
  Decimal result;
  if (mantissa == 0) return result;
  const int zeros = std::countr_zero(mantissa);
  mantissa >>= zeros;
  power += zeros;

  // A whole number in base 10^9, from its low end. To halve is to multiply by 5 and move the point.
  constexpr uint32_t kBase = 1'000'000'000;
  uint32_t limbs[kMostDigits / 9];
  int count = 0;
  const auto multiply_add = [&](uint32_t factor, uint64_t carry) {
    for (int i = 0; i < count || carry != 0; ++i) {
      if (i == count) limbs[count++] = 0;
      carry += uint64_t{limbs[i]} * factor;
      limbs[i] = static_cast<uint32_t>(carry % kBase);
      carry /= kBase;
    }
  };
  multiply_add(1, mantissa);
  for (int left = power < 0 ? -power : power; left > 0;) {
    uint32_t factor = 1;
    for (; left > 0 && factor < UINT32_MAX / 5; --left) factor *= power < 0 ? 5 : 2;
    multiply_add(factor, 0);
  }

  for (int i = 0; i < count; ++i) {
    uint32_t limb = limbs[i];
    for (int place = 0; place < 9 && (limb != 0 || i + 1 < count); ++place, limb /= 10) {
      result.digits[result.size++] = static_cast<char>('0' + limb % 10);
    }
  }
  std::reverse(result.digits, result.digits + result.size);
  result.exponent = result.size - 1 + std::min(power, 0);
  result.DropTrailingZeros();
  return result;
}

Decimal Decimal::Rounded(int count) const {
  if (size <= count) return *this;
  const bool is_tie = digits[count] == '5' && size == count + 1;
  if (is_tie ? digits[count - 1] % 2 == 1 : digits[count] >= '5') return RoundedUp(count);
  Decimal result = *this;
  result.size = count;
  result.DropTrailingZeros();
  return result;
}

Decimal Decimal::RoundedUp(int count) const {
  Decimal result = *this;
  if (size <= count) return result;
  while (count > 0 && digits[count - 1] == '9') --count;
  if (count == 0) {
    result.digits[count++] = '0';
    ++result.exponent;
  }
  ++result.digits[count - 1];
  result.size = count;
  return result;
}

void Decimal::DropTrailingZeros() {
  while (size > 0 && digits[size - 1] == '0') --size;
}

std::strong_ordering Decimal::operator<=>(const Decimal& other) const {
  if (size == 0 || other.size == 0) return size <=> other.size;
  if (exponent != other.exponent) return exponent <=> other.exponent;
  return std::string_view(digits, static_cast<size_t>(size))
             .compare({other.digits, static_cast<size_t>(other.size)}) <=> 0;
}

BinaryFloat BinaryFloat::Of(double number, bool is_single) {
  const int bits = is_single ? FLT_MANT_DIG : DBL_MANT_DIG;
  const int least = is_single ? FLT_MIN_EXP : DBL_MIN_EXP;
  int exponent = 0;
  const double fraction = std::frexp(std::abs(number), &exponent);
  if (number == 0 || exponent < least) exponent = least;
  const int power = exponent - bits;
  return {static_cast<uint64_t>(std::ldexp(std::abs(number), -power)), power,
          fraction == 0.5 && exponent > least};
}

// A text halfway between two floats goes to the one whose mantissa is even.

bool BinaryFloat::IsAbove(const Decimal& text) const {
  if (mantissa == 0) return false;
  const Decimal halfway = Decimal::Of(4 * mantissa - (has_close_predecessor ? 1 : 2), power - 2);
  return mantissa % 2 == 0 ? text < halfway : text <= halfway;
}

bool BinaryFloat::IsBelow(const Decimal& text) const {
  const Decimal halfway = Decimal::Of(2 * mantissa + 1, power - 1);
  return mantissa % 2 == 0 ? text > halfway : text >= halfway;
}

}  // namespace umber
