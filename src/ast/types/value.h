// SPDX-License-Identifier: Apache-2.0
//
// The values of const-expressions and override-expressions.
#ifndef UMBER_SRC_AST_TYPES_VALUE_H_
#define UMBER_SRC_AST_TYPES_VALUE_H_

#include <bit>
#include <cstdint>

#include "src/ast/types/type.h"
#include "src/base/arena.h"

namespace umber::ast {

// One scalar. Integers and bools are widened to int64_t, and floats to double, so a lane converts
// from abstract to concrete without a change whenever it is representable. All zero bits is zero.
// A u64 fills all of `bits`, so `AsInt` does not give its value.
struct Lane {
  uint64_t bits = 0;

  static constexpr Lane Int(int64_t value) { return {static_cast<uint64_t>(value)}; }
  static constexpr Lane Float(double value) { return {std::bit_cast<uint64_t>(value)}; }
  static constexpr Lane Bool(bool value) { return {value ? 1U : 0U}; }

  constexpr int64_t AsInt() const { return static_cast<int64_t>(bits); }
  constexpr double AsFloat() const { return std::bit_cast<double>(bits); }
  constexpr bool AsBool() const { return bits != 0; }

  friend bool operator==(const Lane&, const Lane&) = default;
};

// Immutable, so values share their parts. Floats are always finite.
struct Value {
  const Type* type;
  // Of a scalar, vector or matrix: `type->lanes()` of them, column by column.
  const Lane* lanes;
  // Of an array or struct: one for each element or member. Null for the zero value, however large.
  const Value* const* elements;
};

// Room for the lanes of `type`, which the caller must write.
struct NewLanes {
  NewLanes(Arena& arena, const Type* type) {
    void* memory = arena.Allocate(sizeof(Value) + type->lanes() * sizeof(Lane));
    lanes = reinterpret_cast<Lane*>(static_cast<Value*>(memory) + 1);
    value = new (memory) Value{type, lanes, nullptr};
  }

  Lane* lanes;
  const Value* value;
};

inline const Value* NewScalar(Arena& arena, const Type* type, Lane lane) {
  struct Scalar {
    Value value;
    Lane lane;
  };
  auto* scalar = arena.Uninitialized<Scalar>(1);
  return &(new (scalar) Scalar{{type, &scalar->lane, nullptr}, lane})->value;
}

// The scalar, or the vector or matrix with `lane` throughout.
inline const Value* Splat(Arena& arena, const Type* type, Lane lane) {
  const NewLanes result(arena, type);
  for (uint32_t i = 0; i < type->lanes(); ++i) result.lanes[i] = lane;
  return result.value;
}

const Value* ZeroValue(Arena& arena, const Type* type);

// A vector's component, a matrix's column, an array's element or a struct's member.
const Value* ElementOf(Arena& arena, const Value* value, uint32_t index);

// Whether all its bits are zero. An array or struct counts only in the zero form.
bool IsZero(const Value& value);
// Whether all lanes of a scalar, vector or matrix are the same.
bool IsSplat(const Value& value);

// "1.5" for a scalar, and "(1, 2)" for a vector or matrix.
void DescribeLanes(const Value& value, Formatter& out);
// The same for a message, where a vector or matrix has its shape too: "vec2(1, 2)".
void Describe(const Value& value, Formatter& out);

// The least and the greatest value that both a float and an integer type hold exactly.
struct IntegerRange {
  double least;
  double greatest;
};
IntegerRange ConvertibleRange(TypeKind real, TypeKind integer);

// The largest f16, and the nearest f16 (ties to even) as bits, and back. Overflow gives infinity.
inline constexpr double kMaxF16 = 65504;
uint16_t ToF16Bits(double value);
double FromF16Bits(uint16_t bits);

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_TYPES_VALUE_H_
