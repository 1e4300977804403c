// SPDX-License-Identifier: Apache-2.0

#include "src/ast/type.h"

#include "absl/strings/str_cat.h"
#include "src/ast/declaration.h"
#include "src/ast/expression.h"

namespace umber::ast {
namespace {

constexpr Type MakeShaped(TypeKind scalar, uint8_t rows, uint8_t columns) {
  const bool abstract = scalar == TypeKind::kAbstractInt || scalar == TypeKind::kAbstractFloat;
  const uint32_t bytes = scalar == TypeKind::kF16 ? 2 : 4;
  Type type = {.kind = scalar, .scalar = scalar, .rows = rows, .columns = columns};
  type.id = static_cast<uint32_t>(Shaped(scalar, rows, columns) - kPredeclaredTypes);
  type.flags = kConstructible;
  if (abstract) type.flags |= kAbstract;
  if (!abstract && scalar != TypeKind::kBool) type.flags |= kHostShareable;
  if (scalar == TypeKind::kF16) type.flags |= kHasF16;
  type.align = bytes * (rows == 3 ? 4 : rows);
  type.size = uint64_t{bytes} * rows;
  if (columns > 1) {
    type.kind = TypeKind::kMatrix;
    type.depth = 2;
    type.count = columns;
    type.size = uint64_t{type.align} * columns;
    type.element = Shaped(scalar, rows);
    if (rows == 3) type.flags |= kHasPadding;
    if (type.align != 16) type.flags |= kNotStd140;
  } else if (rows > 1) {
    type.kind = TypeKind::kVector;
    type.depth = 1;
    type.count = rows;
    type.element = Shaped(scalar);
  }
  return type;
}

constexpr Type MakeOpaque(TypeKind kind) {
  const auto index = static_cast<uint32_t>(kind) - static_cast<uint32_t>(TypeKind::kError);
  return {.kind = kind, .id = kShapedTypeCount + index, .align = 1};
}

// ", 4" or ", name" for an array, with `separator` in place of the comma.
std::string DescribeCount(const Type& type, std::string_view separator) {
  if (type.count != 0) return absl::StrCat(std::string(separator), type.count);
  if (type.override_count == nullptr) return "";
  const Variable* named =
      type.override_count->parenthesized ? nullptr : VariableOf(type.override_count);
  return std::string(separator).append(named != nullptr ? named->name : "(override-expression)");
}

std::string DescribeTexture(const Type& type) {
  const std::string dimension(NameOf(kDimensionNames, type.dimension));
  switch (type.texture) {
    case TextureKind::kSampled:
      return absl::StrCat("texture_", dimension, "<", Describe(*type.element), ">");
    case TextureKind::kMultisampled:
      return absl::StrCat("texture_multisampled_2d<", Describe(*type.element), ">");
    case TextureKind::kDepth: return "texture_depth_" + dimension;
    case TextureKind::kDepthMultisampled: return "texture_depth_multisampled_2d";
    case TextureKind::kStorage:
      return absl::StrCat("texture_storage_", dimension, "<",
                          std::string(NameOf(kTexelFormatNames, type.format)), ", ",
                          std::string(NameOf(kAccessNames, type.access)), ">");
    case TextureKind::kExternal: break;
  }
  return "texture_external";
}

}  // namespace

#define COLUMNS(scalar, columns)                                                      \
  MakeShaped(TypeKind::scalar, 1, columns), MakeShaped(TypeKind::scalar, 2, columns), \
      MakeShaped(TypeKind::scalar, 3, columns), MakeShaped(TypeKind::scalar, 4, columns)
#define SHAPES(scalar) \
  COLUMNS(scalar, 1), COLUMNS(scalar, 2), COLUMNS(scalar, 3), COLUMNS(scalar, 4)
constinit const Type kPredeclaredTypes[kPredeclaredTypeCount] = {
    SHAPES(kBool),
    SHAPES(kAbstractInt),
    SHAPES(kAbstractFloat),
    SHAPES(kI32),
    SHAPES(kU32),
    SHAPES(kF32),
    SHAPES(kF16),
    MakeOpaque(TypeKind::kError),
    MakeOpaque(TypeKind::kVoid),
    MakeOpaque(TypeKind::kSampler),
    MakeOpaque(TypeKind::kComparisonSampler),
};
#undef SHAPES
#undef COLUMNS

const Type* ChannelType(TexelFormat format) {
  static constexpr TypeKind kChannels[] = {
      TypeKind::kF32,
#define TEXEL_FORMAT(Name, name, Channel, ...) TypeKind::k##Channel,
#include "src/ast/texel_formats.def"
  };
  return Shaped(kChannels[static_cast<size_t>(format)]);
}

std::string Describe(const Type& type) {
  switch (type.kind) {
    case TypeKind::kBool: return "bool";
    case TypeKind::kAbstractInt: return "abstract-int";
    case TypeKind::kAbstractFloat: return "abstract-float";
    case TypeKind::kI32: return "i32";
    case TypeKind::kU32: return "u32";
    case TypeKind::kF32: return "f32";
    case TypeKind::kF16: return "f16";
    case TypeKind::kVector:
      return absl::StrCat("vec", type.count, "<", Describe(*type.element), ">");
    case TypeKind::kMatrix:
      return absl::StrCat("mat", type.count, "x", type.element->count, "<",
                          Describe(*ScalarOf(&type)), ">");
    case TypeKind::kError: return "<error>";
    case TypeKind::kVoid: return "void";
    case TypeKind::kSampler: return "sampler";
    case TypeKind::kComparisonSampler: return "sampler_comparison";
    case TypeKind::kAtomic: return absl::StrCat("atomic<", Describe(*type.element), ">");
    case TypeKind::kArray:
      return absl::StrCat("array<", Describe(*type.element), DescribeCount(type, ", "), ">");
    case TypeKind::kStruct: return std::string(type.AsStruct().name);
    case TypeKind::kBuffer:
      return type.Has(kRuntimeSized) ? "buffer"
                                     : absl::StrCat("buffer", DescribeCount(type, "<"), ">");
    case TypeKind::kPointer:
      return absl::StrCat("ptr<", std::string(NameOf(kAddressSpaceNames, type.space)), ", ",
                          Describe(*type.element), ", ",
                          std::string(NameOf(kAccessNames, type.access)), ">");
    case TypeKind::kTexture: break;
  }
  return DescribeTexture(type);
}

}  // namespace umber::ast
