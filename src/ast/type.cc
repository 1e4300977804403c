// SPDX-License-Identifier: Apache-2.0

#include "src/ast/type.h"

#include <initializer_list>
#include <utility>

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

// Appends to one string, so that the cost is that of the text however deep the type is.
class TypePrinter {
 public:
  explicit TypePrinter(size_t longest_name) : longest_name_(longest_name) {}

  std::string Run(const Type& type) {
    Print(type);
    return std::move(text_);
  }

 private:
  using Pieces = std::initializer_list<std::string_view>;

  [[gnu::noinline]] void Append(Pieces pieces) {
    for (const std::string_view piece : pieces) text_.append(piece.substr(0, longest_name_));
  }

  void Enclose(Pieces before, const Type& type, Pieces after = {">"}) {
    Append(before);
    Print(type);
    Append(after);
  }

  void Print(const Type& type) {
    static constexpr std::string_view kDigits[] = {"0", "1", "2", "3", "4"};
    switch (type.kind) {
      case TypeKind::kBool: return Append({"bool"});
      case TypeKind::kAbstractInt: return Append({"abstract-int"});
      case TypeKind::kAbstractFloat: return Append({"abstract-float"});
      case TypeKind::kI32: return Append({"i32"});
      case TypeKind::kU32: return Append({"u32"});
      case TypeKind::kF32: return Append({"f32"});
      case TypeKind::kF16: return Append({"f16"});
      case TypeKind::kVector: return Enclose({"vec", kDigits[type.rows], "<"}, *type.element);
      case TypeKind::kMatrix:
        return Enclose({"mat", kDigits[type.columns], "x", kDigits[type.rows], "<"},
                       *ScalarOf(&type));
      case TypeKind::kError: return Append({"<error>"});
      case TypeKind::kVoid: return Append({"void"});
      case TypeKind::kSampler: return Append({"sampler"});
      case TypeKind::kComparisonSampler: return Append({"sampler_comparison"});
      case TypeKind::kAtomic: return Enclose({"atomic<"}, *type.element);
      case TypeKind::kArray:
        Enclose({"array<"}, *type.element, {});
        PrintCount(", ", type);
        return Append({">"});
      case TypeKind::kStruct: return Append({type.AsStruct().name});
      case TypeKind::kBuffer:
        if (type.Has(kRuntimeSized)) return Append({"buffer"});
        PrintCount("buffer<", type);
        return Append({">"});
      case TypeKind::kPointer:
        return Enclose({"ptr<", NameOf(kAddressSpaceNames, type.space), ", "}, *type.element,
                       {", ", NameOf(kAccessNames, type.access), ">"});
      case TypeKind::kTexture: return PrintTexture(type);
    }
  }

  // Prints nothing if the count is known only at run time.
  [[gnu::noinline]] void PrintCount(std::string_view before, const Type& type) {
    if (type.count != 0) return Append({before, std::to_string(type.count)});
    if (type.override_count == nullptr) return;
    const Variable* named =
        type.override_count->parenthesized ? nullptr : VariableOf(type.override_count);
    Append({before, named != nullptr ? named->name : "(override-expression)"});
  }

  [[gnu::noinline]] void PrintTexture(const Type& type) {
    const std::string_view dimension = NameOf(kDimensionNames, type.dimension);
    switch (type.texture) {
      case TextureKind::kSampled: return Enclose({"texture_", dimension, "<"}, *type.element);
      case TextureKind::kMultisampled: return Enclose({"texture_multisampled_2d<"}, *type.element);
      case TextureKind::kDepth: return Append({"texture_depth_", dimension});
      case TextureKind::kDepthMultisampled: return Append({"texture_depth_multisampled_2d"});
      case TextureKind::kStorage:
        return Append({"texture_storage_", dimension, "<", NameOf(kTexelFormatNames, type.format),
                       ", ", NameOf(kAccessNames, type.access), ">"});
      case TextureKind::kExternal: return Append({"texture_external"});
    }
  }

  size_t longest_name_;
  std::string text_;
};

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

std::string SpellingOf(const Type& type, size_t longest_name) {
  return TypePrinter(longest_name).Run(type);
}

}  // namespace umber::ast
