// SPDX-License-Identifier: Apache-2.0
//
// The exact decimal digits of a binary number. With them, floats are rounded and compared as text,
// in far less code than printf takes.
#ifndef UMBER_SRC_BASE_DECIMAL_H_
#define UMBER_SRC_BASE_DECIMAL_H_

#include <compare>
#include <cstdint>

namespace umber {

// A number that is not negative: D.DDD times ten to the `exponent`.
struct Decimal {
  // Enough for any double, and for any number halfway between two.
  static constexpr int kMostDigits = 774;

  // `mantissa` times two to the `power`.
  static Decimal Of(uint64_t mantissa, int power);

  // With at most `count` digits: the nearest, where a tie goes to the even digit.
  Decimal Rounded(int count) const;
  Decimal RoundedUp(int count) const;
  void DropTrailingZeros();

  std::strong_ordering operator<=>(const Decimal& other) const;

  int exponent = 0;
  int size = 0;              // Zero has no digits.
  char digits[kMostDigits];  // Neither the first nor the last is '0'.
};

// The magnitude of a finite float or double: `mantissa` times two to the `power`.
struct BinaryFloat {
  static BinaryFloat Of(double number, bool is_single);

  Decimal Exact() const { return Decimal::Of(mantissa, power); }

  // Whether a reader would round `text` to a smaller float than this one, or to a greater one.
  bool IsAbove(const Decimal& text) const;
  bool IsBelow(const Decimal& text) const;

  uint64_t mantissa;
  int power;
  bool has_close_predecessor;  // Below a power of two, floats are twice as dense.
};

}  // namespace umber

#endif  // UMBER_SRC_BASE_DECIMAL_H_
