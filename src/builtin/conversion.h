// SPDX-License-Identifier: Apache-2.0
//
// The feasible automatic conversions: those from abstract types.
#ifndef UMBER_SRC_BUILTIN_CONVERSION_H_
#define UMBER_SRC_BUILTIN_CONVERSION_H_

#include <bit>
#include <cstddef>
#include <cstdint>

#include "src/ast/types/type.h"
#include "src/ast/types/type_table.h"
#include "src/base/arena.h"
#include "src/base/map.h"

namespace umber::builtin {

// A bit for each scalar `TypeKind`.
using ScalarSet = uint16_t;

template <typename... Kinds>
constexpr ScalarSet SetOf(Kinds... kinds) {
  return static_cast<ScalarSet>(((1U << static_cast<unsigned>(kinds)) | ...));
}

inline constexpr ScalarSet kAbstractScalars =
    SetOf(ast::TypeKind::kAbstractInt, ast::TypeKind::kAbstractFloat);
inline constexpr ScalarSet kUnsignedScalars = ScalarsOfClass(ast::ScalarClass::kUnsigned);
inline constexpr ScalarSet kIntegerScalars =
    ScalarsOfClass(ast::ScalarClass::kSigned) | kUnsignedScalars;
inline constexpr ScalarSet kFloatScalars = ScalarsOfClass(ast::ScalarClass::kFloat);
inline constexpr ScalarSet k64BitScalars =
    SetOf(ast::TypeKind::kI64, ast::TypeKind::kU64, ast::TypeKind::kF64);
inline constexpr ScalarSet kNumericScalars = kIntegerScalars | kFloatScalars;
inline constexpr ScalarSet kAllScalars = kNumericScalars | SetOf(ast::TypeKind::kBool);
inline constexpr ScalarSet kConcreteScalars = kAllScalars & ~kAbstractScalars;

// What the components of a scalar, vector or matrix convert to. Empty for any other type.
inline ScalarSet ConversionsOf(const ast::Type* type) {
  using enum ast::TypeKind;
  static constexpr ScalarSet kTargets[static_cast<size_t>(kError) + 1] = {
      SetOf(kBool), kNumericScalars, kFloatScalars, SetOf(kI32), SetOf(kU32),
      SetOf(kF32),  SetOf(kF16),     SetOf(kI64),   SetOf(kU64), SetOf(kF64)};
  return kTargets[static_cast<size_t>(type->scalar)];
}

// The scalar of least conversion rank in a set that is not empty. `TypeKind` has that order, except
// that abstract-float precedes i32 and u32. But a set that holds both holds abstract-int too.
inline ast::TypeKind BestOf(ScalarSet set) {
  return static_cast<ast::TypeKind>(std::countr_zero(set));
}

// `Converts` for two different types.
bool ConvertsToOther(const ast::Type* from, const ast::Type* to);

// Whether the spec's ConversionRank is finite. The error type converts to and from anything.
inline bool Converts(const ast::Type* from, const ast::Type* to) {
  return from == to || ConvertsToOther(from, to);
}

// The concrete type of least conversion rank: the type itself unless it is abstract.
const ast::Type* Concretize(ast::TypeTable& types, const ast::Type* type);

// The same two, for types that may be arrays. It remembers their answers, or each use of an array
// would walk its depth.
class Conversions {
 public:
  Conversions(ast::TypeTable& types, Arena& arena) : types_(types), known_(arena) {}

  bool Converts(const ast::Type* from, const ast::Type* to) {
    return from->Is(ast::TypeKind::kArray) ? ConvertArray(from, to) != nullptr
                                           : builtin::Converts(from, to);
  }
  const ast::Type* Concretize(const ast::Type* type) {
    return type->Is(ast::TypeKind::kArray) ? ConvertArray(type, nullptr)
                                           : builtin::Concretize(types_, type);
  }
  // The one of the two that the other converts to, or null. Fold it over several types.
  const ast::Type* CommonType(const ast::Type* a, const ast::Type* b) {
    if (Converts(a, b)) return b;
    return Converts(b, a) ? a : nullptr;
  }

 private:
  // `to` if the array converts to it, or else null. With no `to`, its concrete type.
  const ast::Type* ConvertArray(const ast::Type* from, const ast::Type* to);

  ast::TypeTable& types_;
  Map<uint64_t, const ast::Type*> known_;  // By the ids of the two.
};

}  // namespace umber::builtin

#endif  // UMBER_SRC_BUILTIN_CONVERSION_H_
