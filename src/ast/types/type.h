// SPDX-License-Identifier: Apache-2.0
//
// WGSL's types. They are interned, so equal types have equal addresses.
//
// There are no reference types: an expression that is a memory view has the store type, and says
// its own address space and access mode.
#ifndef UMBER_SRC_AST_TYPES_TYPE_H_
#define UMBER_SRC_AST_TYPES_TYPE_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "src/ast/names/enumerants.h"
#include "src/base/arena.h"
#include "src/base/formatter.h"
#include "src/base/span.h"

namespace umber::ast {

struct Expression;
struct Io;
struct StructDeclaration;
enum class Symbol : uint32_t;

enum class TypeKind : uint8_t {
  kBool,
  kAbstractInt,
  kAbstractFloat,
  kI32,
  kU32,
  kF32,
  kF16,
  kVector,
  kMatrix,
  kError,  // Of an expression that has been reported. It converts to and from anything.
  kVoid,
  kSampler,
  kComparisonSampler,
  kAtomic,
  kArray,
  kStruct,
  kBuffer,
  kPointer,
  kTexture,
};

enum class TextureKind : uint8_t {
  kSampled,
  kMultisampled,
  kDepth,
  kDepthMultisampled,
  kStorage,
  kExternal
};
enum class TextureDimension : uint8_t { k1d, k2d, k2dArray, k3d, kCube, kCubeArray };
inline constexpr std::string_view kDimensionNames[] = {"1d", "2d",   "2d_array",
                                                       "3d", "cube", "cube_array"};

enum TypeFlag : uint16_t {
  kConstructible = 1 << 0,
  kHostShareable = 1 << 1,  // Abstract types are not.
  // These hold if the type or any type nested in it has the property.
  kAbstract = 1 << 2,
  kRuntimeSized = 1 << 3,   // No fixed footprint.
  kOverrideSized = 1 << 4,  // A fixed footprint, but not a creation-fixed one.
  kHasAtomic = 1 << 5,
  kHasF16 = 1 << 6,
  kHasArray = 1 << 7,
  kHasPadding = 1 << 8,  // Bytes within `size` that belong to no scalar.
  kNotStd140 = 1 << 9,   // An array, matrix or nested struct that is packed tighter than 16 bytes.
};

struct Struct;

struct Type {
  TypeKind kind = TypeKind::kError;
  TypeKind scalar = TypeKind::kError;  // Of a scalar, vector or matrix; else kError.
  uint8_t rows = 0;                    // 1 for a scalar; a vector's width.
  uint8_t columns = 0;                 // 1 for a scalar or vector.
  uint16_t flags = 0;
  uint16_t depth = 0;  // The spec's nesting depth.

  AddressSpace space = AddressSpace::kNone;  // Pointers.
  Access access = Access::kNone;             // Pointers and storage textures.
  TextureKind texture = TextureKind::kSampled;
  TextureDimension dimension = TextureDimension::k2d;
  TexelFormat format = TexelFormat::kNone;

  uint32_t id = 0;  // Dense; below `kPredeclaredTypeCount` for the predeclared ones.
  // Elements of a vector or array, columns of a matrix, bytes of a buffer. 0 if not a constant.
  uint32_t count = 0;
  uint32_t align = 0;
  // Saturates far above `limits::kTypeBytes`. An array of unknown count counts as one element.
  uint64_t size = 0;
  // A vector's component, a matrix's column, an array's element, a pointer's store type, what an
  // atomic holds, or the scalar that a texture yields.
  const Type* element = nullptr;
  const Expression* override_count = nullptr;  // Of an override-sized array or buffer.

  constexpr bool Is(TypeKind other) const { return kind == other; }
  constexpr bool Has(TypeFlag flag) const { return (flags & flag) != 0; }

  constexpr bool IsScalar() const { return kind < TypeKind::kVector; }
  // Scalars, vectors and matrices: the types whose values are flat lanes.
  constexpr bool HasLanes() const { return kind <= TypeKind::kMatrix; }
  constexpr uint32_t lanes() const { return uint32_t{rows} * columns; }
  constexpr bool IsAggregate() const { return Is(TypeKind::kArray) || Is(TypeKind::kStruct); }
  constexpr bool IsSampler() const {
    return Is(TypeKind::kSampler) || Is(TypeKind::kComparisonSampler);
  }
  constexpr bool IsHandle() const { return IsSampler() || Is(TypeKind::kTexture); }

  // These four ask about `scalar`, so they hold for vectors and matrices too.
  constexpr bool IsBool() const { return scalar == TypeKind::kBool; }
  constexpr bool IsSigned() const {
    return scalar == TypeKind::kI32 || scalar == TypeKind::kAbstractInt;
  }
  constexpr bool IsInteger() const { return IsSigned() || scalar == TypeKind::kU32; }
  constexpr bool IsFloat() const {
    return scalar == TypeKind::kF32 || scalar == TypeKind::kF16 ||
           scalar == TypeKind::kAbstractFloat;
  }

  // Bytes from one element of an array, vector or matrix to the next.
  constexpr uint64_t stride() const;
  const Struct& AsStruct() const;
};

struct StructMember {
  std::string_view name;
  Symbol symbol{};
  const Type* type = nullptr;
  uint32_t align = 0;  // From @align; if 0, `TypeTable::NewStruct` takes the type's.
  uint64_t size = 0;   // From @size, likewise.
  uint64_t offset = 0;
  const Io* io = nullptr;
  Span span;
};

struct Struct : Type {
  std::string_view name;
  List<StructMember> members;
  const StructDeclaration* declaration = nullptr;  // Null if predeclared or generated.
};

constexpr uint64_t RoundUp(uint64_t multiple, uint64_t value) {
  return (value + multiple - 1) / multiple * multiple;
}

constexpr uint64_t Type::stride() const {
  return (element->size + element->align - 1) & ~uint64_t{element->align - 1};
}
inline const Struct& Type::AsStruct() const { return static_cast<const Struct&>(*this); }

// Sixteen shapes for each scalar, then error, void and the two samplers.
inline constexpr uint32_t kShapedTypeCount = 7 * 16;
inline constexpr uint32_t kPredeclaredTypeCount = kShapedTypeCount + 4;
extern const Type kPredeclaredTypes[kPredeclaredTypeCount];

// A scalar, vector or matrix type.
constexpr const Type* Shaped(TypeKind scalar, uint32_t rows = 1, uint32_t columns = 1) {
  return &kPredeclaredTypes[static_cast<uint32_t>(scalar) * 16 + (columns - 1) * 4 + rows - 1];
}
// The type of the same shape with another scalar.
constexpr const Type* WithScalar(const Type* shape, TypeKind scalar) {
  return Shaped(scalar, shape->rows, shape->columns);
}
constexpr const Type* ScalarOf(const Type* type) { return Shaped(type->scalar); }

inline constexpr const Type* kBoolType = Shaped(TypeKind::kBool);
inline constexpr const Type* kAbstractIntType = Shaped(TypeKind::kAbstractInt);
inline constexpr const Type* kAbstractFloatType = Shaped(TypeKind::kAbstractFloat);
inline constexpr const Type* kI32Type = Shaped(TypeKind::kI32);
inline constexpr const Type* kU32Type = Shaped(TypeKind::kU32);
inline constexpr const Type* kF32Type = Shaped(TypeKind::kF32);
inline constexpr const Type* kF16Type = Shaped(TypeKind::kF16);
inline constexpr const Type* kErrorType = &kPredeclaredTypes[kShapedTypeCount];
inline constexpr const Type* kVoidType = &kPredeclaredTypes[kShapedTypeCount + 1];
inline constexpr const Type* kSamplerType = &kPredeclaredTypes[kShapedTypeCount + 2];
inline constexpr const Type* kComparisonSamplerType = &kPredeclaredTypes[kShapedTypeCount + 3];

constexpr bool IsArrayed(TextureDimension dimension) {
  return dimension == TextureDimension::k2dArray || dimension == TextureDimension::kCubeArray;
}
// The scalar that a storage texture of this format yields.
const Type* ChannelType(TexelFormat format);

// Writes the type as WGSL spells it.
void Describe(const Type& type, Formatter& out);
// The same without its component type, for a vector or matrix: "vec2" or "mat2x3".
void DescribeShape(const Type& type, Formatter& out);

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_TYPES_TYPE_H_
