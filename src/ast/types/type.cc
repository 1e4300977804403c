// SPDX-License-Identifier: Apache-2.0

#include "src/ast/types/type.h"

#include "src/ast/declaration.h"
#include "src/ast/expression.h"

namespace umber::ast {
namespace {

constexpr Type MakeShaped(TypeKind scalar, uint8_t rows, uint8_t columns) {
  const bool abstract = scalar == TypeKind::kAbstractInt || scalar == TypeKind::kAbstractFloat;
  const uint32_t bytes = InfoOf(scalar).bytes;
  Type type = {.kind = scalar, .scalar = scalar, .rows = rows, .columns = columns};
  type.id = static_cast<uint32_t>(Shaped(scalar, rows, columns) - kPredeclaredTypes);
  type.flags = kConstructible;
  if (abstract) type.flags |= kAbstract;
  if (!abstract && scalar != TypeKind::kBool) type.flags |= kHostShareable;
  if (scalar == TypeKind::kF16) type.flags |= kHasF16;
  if (bytes == 8) type.flags |= kHas64Bits;
  type.align = bytes * (rows == 3 ? 4 : rows);
  type.size = uint64_t{bytes} * rows;
  if (columns > 1) {
    type.kind = TypeKind::kMatrix;
    type.depth = 2;
    type.count = columns;
    type.size = uint64_t{type.align} * columns;
    type.element = Shaped(scalar, rows);
    if (rows == 3) type.flags |= kHasPadding;
    if (type.align % 16 != 0) type.flags |= kNotStd140;
  } else if (rows > 1) {
    type.kind = TypeKind::kVector;
    type.depth = 1;
    type.count = rows;
    type.element = Shaped(scalar);
  }
  return type;
}

constexpr Type MakeOpaque(TypeKind kind, uint16_t flags = 0) {
  return {.kind = kind, .flags = flags, .id = OpaqueTypeId(kind), .align = 1};
}

// Writes nothing if the count is known only at run time.
void DescribeCount(std::string_view before, const Type& type, Formatter& out) {
  if (type.count != 0) {
    out << before << type.count;
  } else if (const Expression* count = type.override_count) {
    const Variable* named = count->parenthesized ? nullptr : VariableOf(count);
    out << before << (named != nullptr ? named->name : "(override-expression)");
  }
}

void DescribeTexture(const Type& type, Formatter& out) {
  if (type.dimension == TextureDimension::kSubpass)
    return out.Format("input_attachment<{}>", type.element);
  const std::string_view dimension = NameOf(kDimensionNames, type.dimension);
  switch (type.texture) {
    case TextureKind::kSampled: return out.Format("texture_{}<{}>", dimension, type.element);
    case TextureKind::kMultisampled: return out.Format("texture_multisampled_2d<{}>", type.element);
    case TextureKind::kDepth: return out.Format("texture_depth_{}", dimension);
    case TextureKind::kDepthMultisampled: return out.Format("texture_depth_multisampled_2d");
    case TextureKind::kStorage:
      return out.Format("texture_storage_{}<{}, {}>", dimension,
                        NameOf(kTexelFormatNames, type.format),
                        type.Has(kHasAtomic) ? "atomic" : NameOf(kAccessNames, type.access));
    case TextureKind::kExternal: return out.Format("texture_external");
  }
}

}  // namespace

#define COLUMNS(scalar, columns)                                                      \
  MakeShaped(TypeKind::scalar, 1, columns), MakeShaped(TypeKind::scalar, 2, columns), \
      MakeShaped(TypeKind::scalar, 3, columns), MakeShaped(TypeKind::scalar, 4, columns)
#define SHAPES(scalar) \
  COLUMNS(scalar, 1), COLUMNS(scalar, 2), COLUMNS(scalar, 3), COLUMNS(scalar, 4)
constinit const Type kPredeclaredTypes[kPredeclaredTypeCount] = {
#define SCALAR(Name, ...) SHAPES(k##Name),
#include "src/ast/types/scalars.def"
    MakeOpaque(TypeKind::kError),
    MakeOpaque(TypeKind::kVoid),
    MakeOpaque(TypeKind::kSampler, kHandle),
    MakeOpaque(TypeKind::kComparisonSampler, kHandle),
    MakeOpaque(TypeKind::kAccelerationStructure, kHandle),
    MakeOpaque(TypeKind::kRayQuery),
    MakeOpaque(TypeKind::kI8),
    MakeOpaque(TypeKind::kU8),
};
#undef SHAPES
#undef COLUMNS

const Type* ChannelType(TexelFormat format) {
  static constexpr TypeKind kChannels[] = {
      TypeKind::kF32,
#define TEXEL_FORMAT(Name, name, Channel, ...) TypeKind::k##Channel,
#include "src/ast/types/texel_formats.def"
  };
  return Shaped(kChannels[static_cast<size_t>(format)]);
}

void DescribeShape(const Type& type, Formatter& out) {
  if (type.columns > 1) return out.Format("mat{}x{}", type.columns, type.rows);
  out << "vec" << type.rows;
}

void Describe(const Type& type, Formatter& out) {
  switch (type.kind) {
    default: out << InfoOf(type.kind).name; break;
    case TypeKind::kVector:
    case TypeKind::kMatrix:
      DescribeShape(type, out);
      out << '<' << ScalarOf(&type) << '>';
      break;
    case TypeKind::kError: out << "<error>"; break;
    case TypeKind::kVoid: out << "void"; break;
    case TypeKind::kSampler: out << "sampler"; break;
    case TypeKind::kComparisonSampler: out << "sampler_comparison"; break;
    case TypeKind::kAtomic: out << "atomic<" << type.element << '>'; break;
    case TypeKind::kAccelerationStructure: out << "acceleration_structure"; break;
    case TypeKind::kRayQuery: out << "ray_query"; break;
    case TypeKind::kI8: out << "i8"; break;
    case TypeKind::kU8: out << "u8"; break;
    case TypeKind::kSubgroupMatrix:
      return out.Format("{}<{}, {}, {}>", NameOf(kSubgroupMatrixNames, type.use), type.element,
                        type.count, uint32_t{type.matrix_rows});
    case TypeKind::kBindingArray: out << "binding_"; [[fallthrough]];
    case TypeKind::kArray:
      out << "array<" << type.element;
      DescribeCount(", ", type, out);
      out << '>';
      break;
    case TypeKind::kStruct: out << type.AsStruct().name; break;
    case TypeKind::kBuffer:
      out << "buffer";
      if (type.Has(kRuntimeSized)) break;
      DescribeCount("<", type, out);
      out << '>';
      break;
    case TypeKind::kPointer:
      out << "ptr<" << NameOf(kAddressSpaceNames, type.space) << ", " << type.element << ", "
          << NameOf(kAccessNames, type.access) << '>';
      break;
    case TypeKind::kTexture: DescribeTexture(type, out); break;
  }
}

}  // namespace umber::ast
