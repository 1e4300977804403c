// SPDX-License-Identifier: Apache-2.0
//
// Types, and their layout. Metal lays types out as WGSL does, but for two things:
//
// - Its float3 takes 16 bytes. Where a member follows within those, or the buffer may end, the
//   vector is a packed_float3, and is converted when it is read.
// - It has no @size and no @align. In a buffer, every gap between members is a member.
//
//   struct Light {                    struct Light_T {
//     position: vec3f,                  packed_float3 position_;
//     range: f32,                       float range_;
//     @align(32) color: vec3f,          char pad2[16];
//   }                                   float3 color_;
//                                       char pad3[16];
//                                     };

#include "src/writer/msl/printer.h"

namespace umber::writer::msl {
namespace {

using ast::AddressSpace;
using ast::TypeKind;

std::string_view MetalScalarName(TypeKind scalar) { return ast::InfoOf(scalar).msl; }

// Whether it takes the room of four components in Metal, and of three in WGSL. That does not matter
// for a bool3, which is never in a buffer.
bool IsWiderInMetal(const ast::Type& type) {
  return type.Is(TypeKind::kVector) && type.rows == 3 && !type.IsBool();
}

// Where the member after `index` starts, or else the structure ends.
uint64_t NextOffset(const ast::Struct& type, size_t index) {
  return index + 1 < type.members.size() ? type.members[index + 1].offset : type.size;
}

// A buffer that is just a vec3 may end after the third component.
bool IsPackedVariable(const ast::Variable& variable) {
  return (variable.space == AddressSpace::kUniform || variable.space == AddressSpace::kStorage) &&
         IsWiderInMetal(*variable.type);
}

}  // namespace

bool Printer::IsPackedMember(const ast::Struct& type, size_t index) {
  const ast::StructMember& member = type.members[index];
  return IsWiderInMetal(*member.type) &&
         NextOffset(type, index) - member.offset < member.type->align;
}

// The bytes between the end of the member, as Metal declares it, and what WGSL puts next.
uint64_t Printer::PaddingAfter(const ast::Struct& type, size_t index) {
  const ast::StructMember& member = type.members[index];
  if (member.type->Has(ast::kRuntimeSized)) return 0;
  const bool widened = IsWiderInMetal(*member.type) && !IsPackedMember(type, index);
  return NextOffset(type, index) - member.offset -
         (widened ? member.type->align : member.type->size);
}

// Whether it is a member or variable that is declared as a packed vector.
bool Printer::IsPacked(const ast::Expression& expression) {
  if (expression.type->rows != 3) return false;
  if (expression.op == ast::Op::kMember) {
    const auto& member = expression.As<ast::Member>();
    return IsPackedMember(member.object->type->AsStruct(), member.index);
  }
  const ast::Variable* variable = ast::VariableOf(&expression);
  return variable != nullptr && IsPackedVariable(*variable);
}

// A runtime-sized array is reached through a pointer to its first element.
bool Printer::IsPointer(const ast::Variable& variable) {
  return variable.type->Is(TypeKind::kArray) && variable.type->count == 0;
}

void Printer::MarkSharedWithHost(const ast::Type& type) {
  if (type.Is(TypeKind::kArray)) return MarkSharedWithHost(*type.element);
  if (!type.Is(TypeKind::kStruct) || std::exchange(shared_with_host_[&type], true)) return;
  for (const ast::StructMember& member : type.AsStruct().members) MarkSharedWithHost(*member.type);
}

bool Printer::HasPaddingMembers(const ast::Struct& type) const {
  if (shared_with_host_.Find(&type) == nullptr) return false;
  for (size_t i = 0; i < type.members.size(); ++i) {
    if (PaddingAfter(type, i) != 0) return true;
  }
  return false;
}

void Printer::PrintOtherType(const ast::Type& type) {
  if (type.HasLanes()) {
    if (type.scalar == TypeKind::kF64) Refuse("MSL", "f64");
    return PrintShapedType(type);
  }
  switch (type.kind) {
    case TypeKind::kVoid: out_ << "void"; break;
    case TypeKind::kSampler:
    case TypeKind::kComparisonSampler: out_ << "sampler"; break;
    case TypeKind::kStruct: Qualify() << NameOf(type.AsStruct()); break;
    case TypeKind::kTexture: PrintTextureType(type); break;
    case TypeKind::kAtomic:  // An atomic<vec2u> is one 64-bit word.
      if (type.element->Is(TypeKind::kI64)) Refuse("MSL", "atomic<i64>");
      out_ << "atomic_"
           << (type.element->IsScalar() ? MetalScalarName(type.element->kind) : "ulong");
      break;
    case TypeKind::kBindingArray:
    case TypeKind::kArray:
      out_ << "array<";
      PrintType(*type.element);
      out_ << ", " << type.count << '>';
      break;
    default: PrintNativeType(type);
  }
}

void Printer::PrintTextureType(const ast::Type& type) {
  const bool depth = IsDepthTexture(type);
  if (type.format == ast::TexelFormat::kR64Uint) RequireVersion({3, 1}, span_, "r64uint");
  out_ << (depth ? "depth" : "texture") << ast::NameOf(ast::kDimensionNames, type.dimension);
  if (IsMultisampledTexture(type)) out_ << "_ms";
  out_ << '<' << (depth ? "float" : MetalScalarName(type.element->kind));
  if (type.texture == ast::TextureKind::kStorage) {
    out_ << ", access::" << ast::NameOf(ast::kAccessNames, type.access);
  }
  out_ << '>';
}

// C++ has no array of unknown length, so a runtime-sized one is declared with one element.
void Printer::PrintMembers(const ast::Struct& type) {
  const bool padded = shared_with_host_.Find(&type) != nullptr;
  const text::Snippet* names = MemberNamesOf(type);
  for (uint32_t i = 0; i < type.members.size(); ++i) {
    const ast::Type& member = *type.members[i].type;
    const bool runtime_sized = member.Has(ast::kRuntimeSized);
    NewLine();
    if (IsPackedMember(type, i)) out_ << "packed_";
    PrintDeclarator(runtime_sized ? *member.element : member, names[i]);
    if (runtime_sized) out_ << "[1]";
    out_ << ';';
    if (const uint64_t padding = padded ? PaddingAfter(type, i) : 0) {
      NewLine() << "char pad" << i + 1 << '[' << padding << "];";
    }
  }
}

void Printer::PrintAddressSpace(const ast::Variable& variable) {
  switch (variable.space) {
    case AddressSpace::kStorage:
      out_ << (ast::CanWrite(variable.access) ? "device " : "const device ");
      break;
    case AddressSpace::kUniform:
    case AddressSpace::kImmediate: out_ << "constant "; break;
    case AddressSpace::kWorkgroup: out_ << "threadgroup "; break;
    default: out_ << "thread "; break;
  }
}

// What a reference or pointer to the variable refers to, with its address space.
void Printer::PrintPointee(const ast::Variable& variable) {
  PrintAddressSpace(variable);
  if (IsPackedVariable(variable)) out_ << "packed_";
  PrintType(IsPointer(variable) ? *variable.type->element : *variable.type);
}

// Declares a name for memory that lies elsewhere, or for a texture or sampler.
void Printer::PrintReference(const ast::Variable& variable, bool as_pointer) {
  if (variable.type->IsHandle()) return PrintDeclarator(*variable.type, NameOf(variable));
  PrintPointee(variable);
  out_ << (as_pointer || IsPointer(variable) ? '*' : '&') << ' ' << NameOf(variable);
}

}  // namespace umber::writer::msl
