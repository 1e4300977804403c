// SPDX-License-Identifier: Apache-2.0

#include "src/ast/types/value.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace umber::ast {
namespace {

constexpr Lane kZeroLanes[16] = {};

// Much faster than `std::ldexp`. The result must be normal.
double PowerOfTwo(int exponent) {
  return std::bit_cast<double>(static_cast<uint64_t>(exponent + 1023) << 52);
}

void DescribeLane(const Type& type, Lane lane, Formatter& out) {
  if (type.IsBool()) {
    out << (lane.AsBool() ? "true" : "false");
  } else if (type.IsFloat()) {
    out << lane.AsFloat();
  } else if (type.IsUnsigned()) {
    out << lane.bits;
  } else {
    out << lane.AsInt();
  }
}

}  // namespace

const Value* ZeroValue(Arena& arena, const Type* type) {
  return arena.New<Value>(type, type->HasLanes() ? kZeroLanes : nullptr, nullptr);
}

const Value* ElementOf(Arena& arena, const Value* value, uint32_t index) {
  const Type* type = value->type;
  if (type->HasLanes()) {
    return arena.New<Value>(type->element, value->lanes + size_t{index} * type->element->rows,
                            nullptr);
  }
  if (value->elements != nullptr) return value->elements[index];
  return ZeroValue(
      arena, type->Is(TypeKind::kStruct) ? type->AsStruct().members[index].type : type->element);
}

bool IsZero(const Value& value) {
  if (!value.type->HasLanes()) return value.elements == nullptr;
  return value.lanes[0].bits == 0 && IsSplat(value);
}

bool IsSplat(const Value& value) {
  return std::all_of(value.lanes + 1, value.lanes + value.type->lanes(),
                     [&](Lane lane) { return lane == value.lanes[0]; });
}

void DescribeLanes(const Value& value, Formatter& out) {
  const Type& type = *value.type;
  if (type.IsScalar()) return DescribeLane(type, value.lanes[0], out);
  for (uint32_t i = 0; i < type.lanes(); ++i) {
    out << (i == 0 ? "(" : ", ");
    DescribeLane(type, value.lanes[i], out);
  }
  out << ')';
}

void Describe(const Value& value, Formatter& out) {
  if (!value.type->IsScalar()) DescribeShape(*value.type, out);
  DescribeLanes(value, out);
}

IntegerRange ConvertibleRange(TypeKind real, TypeKind integer) {
  const bool is_signed = Shaped(integer)->IsSigned();
  if (real == TypeKind::kF16) return {is_signed ? -kMaxF16 : 0, kMaxF16};
  const int bits = InfoOf(integer).digits;
  const double end = PowerOfTwo(bits);
  return {is_signed ? -end : 0, end - PowerOfTwo(std::max(bits - InfoOf(real).digits, 0))};
}

uint16_t ToF16Bits(double value) {
  const int sign = std::signbit(value) ? 0x8000 : 0;
  const double magnitude = std::fabs(value);
  if (std::isnan(value)) return 0x7E00;
  if (magnitude >= 65520) return static_cast<uint16_t>(sign | 0x7C00);
  // Subnormals share the least exponent. A significand that rounds up carries into the exponent.
  const int exponent =
      std::max(static_cast<int>(std::bit_cast<uint64_t>(magnitude) >> 52) - 1023, -14);
  const auto significand = static_cast<int>(std::rint(magnitude * PowerOfTwo(10 - exponent)));
  return static_cast<uint16_t>(sign | (((exponent + 14) << 10) + significand));
}

double FromF16Bits(uint16_t bits) {
  const int exponent = (bits >> 10) & 0x1F;
  const int fraction = bits & 0x3FF;
  double magnitude =
      exponent == 0 ? fraction * 0x1p-24 : (fraction + 0x400) * PowerOfTwo(exponent - 25);
  if (exponent == 0x1F) {
    magnitude = fraction == 0 ? std::numeric_limits<double>::infinity()
                              : std::numeric_limits<double>::quiet_NaN();
  }
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

}  // namespace umber::ast
