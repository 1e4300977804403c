// SPDX-License-Identifier: Apache-2.0

#include "src/constant/evaluation.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "absl/numeric/int128.h"
#include "src/builtin/builtin.h"

namespace umber::constant {
namespace {

[[gnu::cold]] Lane FailOverflow(Evaluation& e, TypeKind scalar) {
  return e.Fail("overflow", "{} goes beyond the range of '{}'", &e, ast::Shaped(scalar));
}

[[gnu::cold]] Lane FailUndefined(Evaluation& e) {
  return e.Fail("undefined-result", "the result of {} is not a number", &e);
}

[[gnu::cold]] Lane FailConversion(Evaluation& e, Lane lane, TypeKind from, TypeKind to) {
  const Value value = {ast::Shaped(from), &lane, nullptr};
  return e.Fail("unrepresentable-value", "{} is beyond the range of '{}'", &value, ast::Shaped(to));
}

double LargestOf(TypeKind scalar) {
  if (scalar == TypeKind::kF32) return std::numeric_limits<float>::max();
  return scalar == TypeKind::kF16 ? ast::kMaxF16 : std::numeric_limits<double>::max();
}

// The result must be representable in the float's own type too, so f32 stops short of the maximum.
Lane TruncateToInteger(double value, TypeKind from, TypeKind to) {
  const ast::IntegerRange range = ast::ConvertibleRange(from, to);
  const double clamped = std::clamp(value, range.least, range.greatest);
  return clamped < 0 ? Lane::Int(static_cast<int64_t>(clamped))
                     : Lane{static_cast<uint64_t>(clamped)};
}

// The spec allows either direction. Near the ends of the range of f16 the choice decides whether a
// builtin's formula overflows, so its steps round as Tint's do: to f32, and then toward zero.
Lane FloatResult(Evaluation& e, double exact) {
  if (e.type->scalar != TypeKind::kF16) return e.Round(exact);
  const double single = e.Round(exact, TypeKind::kF32).AsFloat();
  const Lane nearest = e.Round(single);
  if (builtin::Has(e.op, builtin::kOperator) || std::fabs(nearest.AsFloat()) <= std::fabs(single))
    return nearest;
  return Lane::Float(ast::FromF16Bits(static_cast<uint16_t>(ast::ToF16Bits(single) - 1)));
}

// Concrete integers wrap; abstract ones must not.
Lane IntegerResult(Evaluation& e, absl::int128 exact) {
  const Lane low = e.Wrap(absl::Int128Low64(exact));
  if (e.type->scalar == TypeKind::kAbstractInt && exact != low.AsInt()) {
    return FailOverflow(e, TypeKind::kAbstractInt);
  }
  return low;
}

// `a` is below `modulus`, `b` below twice that, and `modulus` below 2^53. The estimate of the
// quotient is then off by so little that the low bits of the difference are all of it.
uint64_t MultiplyModulo(uint64_t a, uint64_t b, int64_t modulus) {
  const auto quotient = static_cast<uint64_t>(static_cast<double>(a) * static_cast<double>(b) /
                                              static_cast<double>(modulus));
  const int64_t rest =
      static_cast<int64_t>(a * b - quotient * static_cast<uint64_t>(modulus)) % modulus;
  return static_cast<uint64_t>(rest < 0 ? rest + modulus : rest);
}

// `std::fmod`, which in some libraries takes a step for each of the up to 2,097 bits that the
// exponents are apart. This squares its way there. `b` is not zero.
double FloatRemainder(double a, double b) {
  int a_exponent = 0;
  int b_exponent = 0;
  const auto dividend = static_cast<int64_t>(std::frexp(std::fabs(a), &a_exponent) * 0x1p53);
  const auto divisor = static_cast<int64_t>(std::frexp(std::fabs(b), &b_exponent) * 0x1p53);
  const int gap = a_exponent - b_exponent;
  if (gap < 0) return a;
  uint64_t power = uint64_t{1} << (gap >> 6);
  for (int bit = 5; bit >= 0; --bit)
    power = MultiplyModulo(power, power << (gap >> bit & 1), divisor);
  const uint64_t rest = MultiplyModulo(power, static_cast<uint64_t>(dividend), divisor);
  return std::copysign(std::ldexp(static_cast<double>(rest), b_exponent - 53), a);
}

bool QuotientOverflows(const Evaluation& e, Lane a, Lane b) {
  return e.type->IsSigned() && b.AsInt() == -1 &&
         a.AsInt() == (e.type->scalar == TypeKind::kI32 ? INT32_MIN : INT64_MIN);
}

}  // namespace

void Describe(const Evaluation& e, Formatter& out) {
  const std::string_view name = builtin::NameOf(e.op);
  if (builtin::Has(e.op, builtin::kOperator) && e.operands.size() == 2) {
    return out.Format("{} {} {}", e.operands[0], name, e.operands[1]);
  }
  out << name;
  for (size_t i = 0; i < e.operands.size(); ++i) out << (i == 0 ? "(" : ", ") << e.operands[i];
  out << ')';
}

Lane Evaluation::Round(double exact, TypeKind scalar) {
  // From here on, the nearest is infinity.
  constexpr double kF32Overflow = 0x1.ffffffp127;
  if (scalar == TypeKind::kF32 && std::fabs(exact) < kF32Overflow) {
    return Lane::Float(static_cast<float>(exact));
  }
  if (std::isnan(exact)) return FailUndefined(*this);
  if (std::fabs(exact) > LargestOf(scalar)) return FailOverflow(*this, scalar);
  return Lane::Float(scalar == TypeKind::kF16 ? ast::FromF16Bits(ast::ToF16Bits(exact)) : exact);
}

Lane Evaluation::Convert(Lane lane, TypeKind from, TypeKind to) {
  const bool from_float = ast::Shaped(from)->IsFloat();
  const double real = from_float               ? lane.AsFloat()
                      : from == TypeKind::kU64 ? static_cast<double>(lane.bits)
                                               : static_cast<double>(lane.AsInt());
  switch (to) {
    case TypeKind::kBool: return Lane::Bool(real != 0);
    case TypeKind::kAbstractInt: return lane;
    case TypeKind::kI32:
    case TypeKind::kU32:
    case TypeKind::kI64:
    case TypeKind::kU64:
      if (from_float) return TruncateToInteger(real, from, to);
      if (from == TypeKind::kAbstractInt && Wrap(lane.bits, to) != lane) break;
      if (from == TypeKind::kAbstractInt && to == TypeKind::kU64 && real < 0) break;
      return Wrap(lane.bits, to);
    default:
      if (std::fabs(real) > LargestOf(to)) break;
      return Round(real, to);
  }
  return FailConversion(*this, lane, from, to);
}

Lane Negate(Evaluation& e, Lane a) {
  return e.type->IsFloat() ? Lane::Float(-a.AsFloat()) : e.Wrap(0 - a.bits);
}

Lane Add(Evaluation& e, Lane a, Lane b) {
  if (e.type->IsFloat()) return FloatResult(e, a.AsFloat() + b.AsFloat());
  return IntegerResult(e, absl::int128(a.AsInt()) + b.AsInt());
}

Lane Subtract(Evaluation& e, Lane a, Lane b) {
  if (e.type->IsFloat()) return FloatResult(e, a.AsFloat() - b.AsFloat());
  return IntegerResult(e, absl::int128(a.AsInt()) - b.AsInt());
}

Lane Multiply(Evaluation& e, Lane a, Lane b) {
  if (e.type->IsFloat()) return FloatResult(e, a.AsFloat() * b.AsFloat());
  return IntegerResult(e, absl::int128(a.AsInt()) * b.AsInt());
}

Lane Divide(Evaluation& e, Lane a, Lane b) {
  if (e.type->IsFloat()) return FloatResult(e, a.AsFloat() / b.AsFloat());
  if (QuotientOverflows(e, a, b)) return FailOverflow(e, e.type->scalar);
  return e.type->IsUnsigned() ? Lane{a.bits / b.bits} : Lane::Int(a.AsInt() / b.AsInt());
}

Lane Remainder(Evaluation& e, Lane a, Lane b) {
  if (e.type->IsFloat()) return e.Round(FloatRemainder(a.AsFloat(), b.AsFloat()));
  if (QuotientOverflows(e, a, b)) return FailOverflow(e, e.type->scalar);
  return e.type->IsUnsigned() ? Lane{a.bits % b.bits} : Lane::Int(a.AsInt() % b.AsInt());
}

// Only an abstract operand can have a count that reaches its width.
Lane ShiftLeft(Evaluation& e, Lane a, Lane count) {
  const Lane shifted = e.Wrap(count.bits < 64 ? a.bits << count.bits : 0);
  return ShiftRight(e, shifted, count) == a ? shifted : FailOverflow(e, e.type->scalar);
}

Lane ShiftRight(Evaluation& e, Lane a, Lane count) {
  if (e.type->IsUnsigned()) return {a.bits >> count.bits};
  return Lane::Int(a.AsInt() >> std::min<uint64_t>(count.bits, 63));
}

}  // namespace umber::constant
