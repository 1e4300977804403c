// SPDX-License-Identifier: Apache-2.0
//
// Types, and their layout in buffers.
//
// std430 is WGSL's default layout, and a uniform buffer that std140 cannot match has been lowered
// to words. What remains is @size and @align. ES has no `offset` qualifier, so a structure that
// uses them gets a twin with padding members, for use in buffers alone.

#include <algorithm>

#include "src/writer/glsl/printer.h"

namespace umber::writer::glsl {

using ast::TypeKind;

void Printer::PrintOtherType(const ast::Type& type) {
  if (type.HasLanes()) {
    const Feature wide = type.IsFloat() ? Feature::kF64 : Feature::kInt64;
    Require(type.Has(ast::kHasF16) ? Feature::kF16 : wide, span_);
    return PrintShapedType(type);
  }
  if (IsFlat(type)) return PrintAggregateDeclarator(type, "");
  switch (type.kind) {
    case TypeKind::kVoid: out_ << "void"; break;
    case TypeKind::kAtomic:
      if (type.size == 8) Require(Feature::kWideAtomics, span_);
      return PrintType(*type.element);
    case TypeKind::kArray: return PrintAggregateDeclarator(type, "");
    case TypeKind::kStruct: out_ << NameOf(type.AsStruct()); break;
    case TypeKind::kSubgroupMatrix: Refuse("GLSL", "subgroup matrices");
    default: job_.arena.InternalError("a type was not lowered");
  }
}

// A depth texture that is not compared is an ordinary one to GLSL.
void Printer::PrintTextureType(const ast::Type& type, bool compares) {
  // Indexed by `TextureDimension`. A 1D texture is a 2D one that is one texel high.
  static constexpr std::string_view kDimensions[] = {"2D", "2D",   "2DArray",
                                                     "3D", "Cube", "CubeArray"};
  if (type.dimension == ast::TextureDimension::kCubeArray) Require(Feature::kCubeArrays, span_);
  if (type.element->IsInteger()) out_ << (type.element->IsSigned() ? 'i' : 'u');
  out_ << (type.texture == ast::TextureKind::kStorage ? "image" : "sampler")
       << ast::NameOf(kDimensions, type.dimension);
  if (compares) out_ << "Shadow";
  if (IsMultisampledTexture(type)) {
    Require(Feature::kMultisampledTextures, span_);
    out_ << "MS";
  }
}

// In a version without arrays of arrays, the inner one is the `value` of a structure. So is an
// inner array of matrices in any: glslang folds `mat2[1][2](constant)` to its first matrix.
bool Printer::IsWrapped(const ast::Type& element) const {
  return element.Is(TypeKind::kArray) &&
         (!language_.Has(kArraysOfArrays) || element.element->Is(TypeKind::kMatrix));
}

void Printer::PrintAggregateDeclarator(const ast::Type& type, std::string_view name) {
  PrintPackedDeclarator(type, name, Packing::kNone);
}

// With no name, it is the type.
void Printer::PrintPackedDeclarator(const ast::Type& type, std::string_view name, Packing packing) {
  if (IsFlat(type)) {
    out_ << (name.empty() ? "uint" : "uint ") << name << '[' << webgl_types_.CountWords(type)
         << ']';
    return;
  }
  const ast::Type* element = type.Is(TypeKind::kArray) ? type.element : &type;
  while (element->Is(TypeKind::kArray) && !IsWrapped(*element)) element = element->element;
  PrintElementType(*element, packing);
  if (!name.empty()) out_ << ' ' << name;
  for (const ast::Type* array = &type; array != element; array = array->element) {
    out_ << '[';
    if (array->count != 0) out_ << array->count;
    out_ << ']';
  }
}

// The type that heads a declarator. A wrapped array and a padded twin are declared on first use.
void Printer::PrintElementType(const ast::Type& type, Packing packing) {
  if (!type.IsAggregate()) return PrintType(type);
  if (packing != Packing::kNone && !LayoutOf(type, packing).padded) packing = Packing::kNone;
  const bool wraps = type.Is(TypeKind::kArray);
  if (!wraps && packing == Packing::kNone) return PrintType(type);

  Layout& layout = LayoutOf(type, packing);
  if (layout.name.empty()) {
    layout.name = wraps ? names_.NewGenerated("array") : names_.NewType(type.AsStruct());
    DeclareStruct(layout.name, [&] {
      if (wraps) {
        NewLine();
        PrintPackedDeclarator(type, "value", packing);
        out_ << ';';
      } else if (const uint64_t end = PrintPackedMembers(type.AsStruct(), packing);
                 ast::RoundUp(layout.align, end) < type.size) {
        PrintPadding(type.AsStruct(), end, type.size, packing);
      }
    });
  }
  out_ << layout.name;
}

Printer::Layout& Printer::LayoutOf(const ast::Type& type, Packing packing) {
  const uint64_t key = uint64_t{type.id} << 2 | static_cast<uint64_t>(packing);
  if (Layout* const* known = layouts_.Find(key)) return **known;
  Layout& layout = *job_.arena.New<Layout>(packing == Packing::kStd140 ? 16U : 1U);
  const auto include = [&](const ast::Type& part) {
    layout.align = std::max(layout.align, AlignOf(part, packing));
    layout.padded |= part.IsAggregate() && LayoutOf(part, packing).padded;
  };
  if (type.Is(TypeKind::kArray)) {
    include(*type.element);
  } else {
    uint64_t end = 0;
    for (const ast::StructMember& member : type.AsStruct().members) {
      include(*member.type);
      layout.padded |= ast::RoundUp(AlignOf(*member.type, packing), end) < member.offset;
      end = EndOf(member, packing);
    }
    layout.padded |= ast::RoundUp(layout.align, end) < type.size;
  }
  layouts_[key] = &layout;
  return layout;
}

uint32_t Printer::AlignOf(const ast::Type& type, Packing packing) {
  return type.IsAggregate() ? LayoutOf(type, packing).align : type.align;
}

uint64_t Printer::EndOf(const ast::StructMember& member, Packing packing) {
  const ast::Type& type = *member.type;
  return member.offset +
         (type.IsAggregate() ? ast::RoundUp(AlignOf(type, packing), type.size) : type.size);
}

// Returns where the last member ends.
uint64_t Printer::PrintPackedMembers(const ast::Struct& type, Packing packing) {
  const text::Snippet* names = MemberNamesOf(type);
  uint64_t end = 0;
  for (uint32_t i = 0; i < type.members.size(); ++i) {
    const ast::StructMember& member = type.members[i];
    if (ast::RoundUp(AlignOf(*member.type, packing), end) < member.offset) {
      PrintPadding(type, end, member.offset, packing);
    }
    NewLine();
    member.type->IsAggregate() ? PrintPackedDeclarator(*member.type, names[i], packing)
                               : PrintDeclarator(*member.type, names[i]);
    out_ << ';';
    end = EndOf(member, packing);
  }
  return end;
}

// Fills the bytes from `from` to `to` with members. They must not raise the structure's alignment,
// and under std140 only an array of 16-byte vectors has no gaps.
void Printer::PrintPadding(const ast::Struct& type, uint64_t from, uint64_t to, Packing packing) {
  const uint32_t widest = std::min(LayoutOf(type, packing).align, 16U);
  const uint32_t array_unit = packing == Packing::kStd140 ? 16 : std::min(widest, 4U);
  while (from < to) {
    uint32_t unit = from % 4 == 0 && to - from >= 4 && widest >= 4 ? 4 : 2;
    uint64_t count = 1;
    if (from % array_unit == 0 && to - from >= array_unit) {
      unit = array_unit;
      count = (to - from) / unit;
    }
    NewLine();
    PrintType(unit == 2 ? *ast::kF16Type : *ast::Shaped(TypeKind::kU32, unit / 4));
    out_ << " umber_padding" << from;
    if (count > 1) out_ << '[' << count << ']';
    out_ << ';';
    from += count * unit;
  }
}

}  // namespace umber::writer::glsl
