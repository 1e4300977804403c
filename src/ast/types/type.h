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
#include "src/ast/types/kind.h"
#include "src/base/arena.h"
#include "src/base/formatter.h"
#include "src/base/span.h"

namespace umber::ast {

struct Expression;
struct Io;
struct StructDeclaration;
enum class Symbol : uint32_t;

enum class TextureKind : uint8_t {
  kSampled,
  kMultisampled,
  kDepth,
  kDepthMultisampled,
  kStorage,
  kExternal
};
enum class TextureDimension : uint8_t {
  k1d,
  k2d,
  k2dArray,
  k3d,
  kCube,
  kCubeArray,
  kSubpass,  // Lowered form only: an input attachment of SPIR-V.
};
inline constexpr std::string_view kDimensionNames[] = {"1d", "2d",   "2d_array",
                                                       "3d", "cube", "cube_array"};

// The part that a subgroup matrix plays in a product.
enum class MatrixUse : uint8_t { kLeft, kRight, kResult };
inline constexpr std::string_view kSubgroupMatrixNames[] = {
    "subgroup_matrix_left", "subgroup_matrix_right", "subgroup_matrix_result"};

enum TypeFlag : uint16_t {
  kConstructible = 1 << 0,
  kHostShareable = 1 << 1,  // Abstract types are not.
  // These hold if the type or any type nested in it has the property.
  kAbstract = 1 << 2,
  kRuntimeSized = 1 << 3,   // No fixed footprint.
  kOverrideSized = 1 << 4,  // A fixed footprint, but not a creation-fixed one.
  kHasAtomic = 1 << 5,      // A storage texture has it if its access mode is `atomic`.
  kHasF16 = 1 << 6,
  kHasArray = 1 << 7,
  kHasPadding = 1 << 8,  // Bytes within `size` that belong to no scalar.
  kNotStd140 = 1 << 9,   // An array, matrix or nested struct that is packed tighter than 16 bytes.
  kHas64Bits = 1 << 10,
  kHasSubgroupMatrix = 1 << 11,
  kHandle = 1 << 12,  // A texture, a sampler, an acceleration structure, or an array of them.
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
  MatrixUse use = MatrixUse::kLeft;  // Subgroup matrices, whose columns are `count`.
  uint16_t matrix_rows = 0;

  uint32_t id = 0;  // Dense; below `kPredeclaredTypeCount` for the predeclared ones.
  // Elements of a vector or array, columns of a matrix, bytes of a buffer. 0 if not a constant.
  uint32_t count = 0;
  uint32_t align = 0;
  // Saturates far above `limits::kTypeBytes`. An array of unknown count counts as one element.
  uint64_t size = 0;
  // A vector's component, a matrix's column, an array's element, a pointer's store type, what an
  // atomic holds, the scalar that a texture yields, or a subgroup matrix's component.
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
  constexpr bool IsHandle() const { return Has(kHandle); }

  // These ask about `scalar`, so they hold for vectors and matrices too.
  constexpr bool IsBool() const { return scalar == TypeKind::kBool; }
  constexpr bool IsSigned() const { return IsAmong(ScalarsOfClass(ScalarClass::kSigned)); }
  constexpr bool IsUnsigned() const { return IsAmong(ScalarsOfClass(ScalarClass::kUnsigned)); }
  constexpr bool IsInteger() const { return IsSigned() || IsUnsigned(); }
  constexpr bool IsFloat() const { return IsAmong(ScalarsOfClass(ScalarClass::kFloat)); }
  constexpr bool IsAmong(uint32_t scalars) const {
    return (scalars >> static_cast<uint32_t>(scalar) & 1) != 0;
  }
  // An i32 or a u32, or what converts to one: the integers that can index and count.
  constexpr bool IsNarrowInteger() const { return IsInteger() && !Has(kHas64Bits); }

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

// Sixteen shapes for each scalar, then the kinds that are one type each.
inline constexpr uint32_t kShapedTypeCount = kScalarCount * 16;
constexpr uint32_t OpaqueTypeId(TypeKind kind) {
  return kShapedTypeCount + static_cast<uint32_t>(kind) - static_cast<uint32_t>(TypeKind::kError);
}
inline constexpr uint32_t kPredeclaredTypeCount = OpaqueTypeId(TypeKind::kU8) + 1;
// Without the attribute, position-independent code loads this address at each use.
#ifdef __ELF__
[[gnu::visibility("hidden")]]
#endif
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
inline constexpr const Type* kU64Type = Shaped(TypeKind::kU64);

constexpr const Type* Opaque(TypeKind kind) { return &kPredeclaredTypes[OpaqueTypeId(kind)]; }
inline constexpr const Type* kErrorType = Opaque(TypeKind::kError);
inline constexpr const Type* kVoidType = Opaque(TypeKind::kVoid);
inline constexpr const Type* kSamplerType = Opaque(TypeKind::kSampler);
inline constexpr const Type* kComparisonSamplerType = Opaque(TypeKind::kComparisonSampler);
inline constexpr const Type* kAccelerationStructureType = Opaque(TypeKind::kAccelerationStructure);
inline constexpr const Type* kRayQueryType = Opaque(TypeKind::kRayQuery);

// What one binding holds: the element of a binding array, or else the type itself.
constexpr const Type* ResourceOf(const Type* type) {
  return type->Is(TypeKind::kBindingArray) ? type->element : type;
}

// Of a subgroup matrix: the scalar that a shader sees for a component, and its bytes in memory.
constexpr const Type* ShaderScalarOf(const Type& matrix) {
  if (matrix.element->IsScalar()) return matrix.element;
  return matrix.element->Is(TypeKind::kI8) ? kI32Type : kU32Type;
}
constexpr uint64_t ComponentBytes(const Type& matrix) {
  return matrix.element->IsScalar() ? matrix.element->size : 1;
}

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
