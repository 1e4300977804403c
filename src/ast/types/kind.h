// SPDX-License-Identifier: Apache-2.0
//
// The kinds of type, and what scalars.def says of those that are scalars.
#ifndef UMBER_SRC_AST_TYPES_KIND_H_
#define UMBER_SRC_AST_TYPES_KIND_H_

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>

namespace umber::ast {

enum class TypeKind : uint8_t {
#define SCALAR(Name, ...) k##Name,
#include "src/ast/types/scalars.def"
  kVector,
  kMatrix,
  // Each of these is one predeclared type.
  kError,  // Of an expression that has been reported. It converts to and from anything.
  kVoid,
  kSampler,
  kComparisonSampler,
  kAccelerationStructure,
  kRayQuery,
  kI8,  // These two are only the components of subgroup matrices.
  kU8,
  // A `TypeTable` makes these.
  kAtomic,
  kArray,
  kStruct,
  kBuffer,
  kPointer,
  kTexture,
  kBindingArray,
  kSubgroupMatrix,
};

enum class ScalarClass : uint8_t { kBool, kSigned, kUnsigned, kFloat };

struct ScalarInfo {
  std::string_view name;
  ScalarClass category;
  uint8_t bytes;
  uint8_t digits;  // The bits of an integer's magnitude, or of a float's significand.
  std::string_view suffix;
  std::string_view msl;
  std::string_view hlsl;
  std::string_view glsl;
  std::string_view glsl_prefix;
};

inline constexpr ScalarInfo kScalars[] = {
#define SCALAR(Name, name, Class, ...) {name, ScalarClass::k##Class, __VA_ARGS__},
#include "src/ast/types/scalars.def"
};
inline constexpr uint32_t kScalarCount = std::size(kScalars);

constexpr const ScalarInfo& InfoOf(TypeKind scalar) {
  return kScalars[static_cast<size_t>(scalar)];
}

// A bit for each scalar of the class.
consteval uint32_t ScalarsOfClass(ScalarClass category) {
  uint32_t bits = 0;
  for (uint32_t i = 0; i < kScalarCount; ++i)
    bits |= kScalars[i].category == category ? 1U << i : 0;
  return bits;
}

// The unsigned integer that is as wide as a scalar of 32 or 64 bits.
constexpr TypeKind UnsignedOf(TypeKind scalar) {
  return scalar >= TypeKind::kI64 ? TypeKind::kU64 : TypeKind::kU32;
}

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_TYPES_KIND_H_
