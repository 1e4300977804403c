// SPDX-License-Identifier: Apache-2.0
//
// Layouts follow the Offset, ArrayStride and MatrixStride decorations, and WGSL's rules where there
// are none. A type refers only to earlier ones, so nothing here recurses.
#include "src/spirv_module/type_table.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

#include "absl/hash/hash.h"
#include "absl/strings/str_cat.h"

namespace umber::spirv_module {
namespace {

using TypeKind = TypeInfo::Kind;

constexpr uint32_t kAddressSize = 8;

// These keep hostile nesting from overflowing sizes, or taking quadratic time and memory.
constexpr uint64_t kMaxSize = uint64_t{1} << 60;
constexpr size_t kMaxNestedName = 200;
constexpr size_t kMaxMatrixArrayDepth = 8;

uint64_t Times(uint64_t stride, uint32_t count) {
  return count != 0 && stride > kMaxSize / count ? kMaxSize : stride * count;
}

uint64_t RoundUp(uint64_t size, uint32_t alignment) {
  return alignment == 0 ? size : (size + alignment - 1) / alignment * alignment;
}

std::string NestedName(const TypeInfo& type) {
  return type.name.size() > kMaxNestedName ? "..." : type.name;
}

TypeInfo Plain(TypeKind kind, std::string name, uint32_t size = 0) {
  TypeInfo type;
  type.kind = kind;
  type.name = std::move(name);
  type.size = type.alignment = size;
  return type;
}

TypeInfo Number(const Instruction& instruction) {
  const uint32_t width = WordAt(instruction, 0);
  const bool is_float = instruction.opcode == spv::OpTypeFloat;
  const bool is_signed = WordAt(instruction, 1) != 0;
  TypeKind kind = TypeKind::kOther;
  if (is_float && instruction.operands.size() == 1) {
    if (width == 32) kind = TypeKind::kF32;
    if (width == 16) kind = TypeKind::kF16;
  } else if (!is_float && width == 32) {
    kind = is_signed ? TypeKind::kI32 : TypeKind::kU32;
  }
  const char* integer_prefix = is_signed ? "i" : "u";
  return Plain(kind, absl::StrCat(is_float ? "f" : integer_prefix, width), width / 8);
}

auto Identity(const TypeInfo& type) {
  return std::make_tuple(type.kind, std::string_view(type.name), type.element, type.count,
                         type.stride, type.size, type.row_major);
}

}  // namespace

TypeTable::TypeTable(const SpirvModule& module, const Annotations& annotations,
                     std::vector<TypeInfo>& types)
    : module_(module), annotations_(annotations), types_(types) {
  for (uint32_t i = 0; i < module.globals.size(); ++i) {
    const Instruction& instruction = module.globals[i];
    if (instruction.id != 0 && definitions_.Add(instruction.id, i)) Add(instruction);
    // Such a pointer is a device address, perhaps to the very struct that holds it.
    if (instruction.opcode == spv::OpTypeForwardPointer) {
      indices_.Add(WordAt(instruction, 0), Intern(Plain(TypeKind::kPointer, "ptr", kAddressSize)));
    }
  }
}

const Instruction& TypeTable::Definition(uint32_t id) const {
  const std::optional<uint32_t> index = definitions_.Find(id);
  return index ? module_.globals[*index] : nop_;
}

uint32_t TypeTable::IndexOf(uint32_t id) {
  const std::optional<uint32_t> index = indices_.Find(id);
  return index ? *index : Intern(Plain(TypeKind::kOther, "opaque"));
}

const Instruction& TypeTable::Innermost(uint32_t id) const {
  return Definition(innermost_.Find(id).value_or(id));
}

uint32_t TypeTable::FixedValue(uint32_t id) const {
  const Instruction& constant = Definition(id);
  return constant.opcode == spv::OpConstant ? WordAt(constant, 0) : 0;
}

void TypeTable::Add(const Instruction& instruction) {
  TypeInfo type;
  switch (instruction.opcode) {
    case spv::OpTypeBool: type = Plain(TypeKind::kBool, "bool", 4); break;
    case spv::OpTypeInt:
    case spv::OpTypeFloat: type = Number(instruction); break;
    case spv::OpTypeVector: type = Vector(instruction); break;
    case spv::OpTypeMatrix: type = Matrix(instruction); break;
    case spv::OpTypeArray:
    case spv::OpTypeRuntimeArray: type = Array(instruction); break;
    case spv::OpTypeStruct: type = Struct(instruction); break;
    case spv::OpTypeImage:
    case spv::OpTypeSampledImage: type = Plain(TypeKind::kTexture, "texture"); break;
    case spv::OpTypeSampler: type = Plain(TypeKind::kSampler, "sampler"); break;
    case spv::OpTypePointer: {
      const bool is_address = WordAt(instruction, 0) == spv::StorageClassPhysicalStorageBuffer;
      type = Plain(TypeKind::kPointer, "ptr", is_address ? kAddressSize : 0);
      type.element = IndexOf(WordAt(instruction, 1));
      break;
    }
    default: return;
  }
  indices_.Add(instruction.id, Intern(std::move(type)));
}

// Structs are distinct even where they look alike.
uint32_t TypeTable::Intern(TypeInfo type) {
  const auto index = static_cast<uint32_t>(types_.size());
  if (type.kind != TypeKind::kStruct) {
    for (uint64_t key = absl::HashOf(Identity(type)); !by_hash_.Add(key, index); ++key) {
      const uint32_t earlier = by_hash_.Find(key).value_or(0);
      if (Identity(types_[earlier]) == Identity(type)) return earlier;
    }
  }
  types_.push_back(std::move(type));
  return index;
}

TypeInfo TypeTable::Vector(const Instruction& instruction) {
  const uint32_t element = IndexOf(WordAt(instruction, 0));
  const TypeInfo& component = types_[element];
  const uint32_t count = WordAt(instruction, 1);
  TypeInfo type =
      Plain(TypeKind::kVector, absl::StrCat("vec", count, "<", NestedName(component), ">"));
  type.element = element;
  type.count = count;
  type.stride = component.size;
  type.size = Times(type.stride, count);
  type.alignment = component.alignment * (count == 3 ? 4 : count);
  return type;
}

TypeInfo TypeTable::Matrix(const Instruction& instruction) {
  const uint32_t element = IndexOf(WordAt(instruction, 0));
  const TypeInfo& column = types_[element];
  const uint32_t count = WordAt(instruction, 1);
  const std::string component = NestedName(types_[column.element.value_or(element)]);
  TypeInfo type =
      Plain(TypeKind::kMatrix, absl::StrCat("mat", count, "x", column.count, "<", component, ">"));
  type.element = element;
  type.count = count;
  type.stride = RoundUp(column.size, column.alignment);
  type.size = Times(type.stride, count);
  type.alignment = column.alignment;
  return type;
}

TypeInfo TypeTable::Array(const Instruction& instruction) {
  const uint32_t element_id = WordAt(instruction, 0);
  innermost_.Add(instruction.id, innermost_.Find(element_id).value_or(element_id));

  const uint32_t element = IndexOf(element_id);
  const TypeInfo& item = types_[element];
  TypeInfo type = Plain(TypeKind::kArray, "array<" + NestedName(item));
  type.element = element;
  if (instruction.opcode == spv::OpTypeArray) {
    type.count = FixedValue(WordAt(instruction, 1));
    type.count_is_override = type.count == 0;
    type.name += type.count_is_override ? ", override" : absl::StrCat(", ", type.count);
  }
  type.name += '>';
  const std::optional<uint32_t> stride =
      annotations_.Of(instruction.id).Get(spv::DecorationArrayStride);
  type.stride = stride ? *stride : RoundUp(item.size, item.alignment);
  type.size = Times(type.stride, std::max(type.count, 1U));
  type.alignment = item.alignment;
  return type;
}

TypeInfo TypeTable::Struct(const Instruction& instruction) {
  TypeInfo type = Plain(TypeKind::kStruct, annotations_.Of(instruction.id).name());
  for (uint32_t i = 0; i < instruction.operands.size(); ++i) {
    const Annotation& annotation = annotations_.OfMember(instruction.id, i);
    TypeInfo::Member member;
    member.name = annotation.name();
    member.type = WithMatrixLayout(IndexOf(instruction.operands[i]), annotation);
    member.size = types_[member.type].size;
    member.alignment = types_[member.type].alignment;
    const std::optional<uint32_t> offset = annotation.Get(spv::DecorationOffset);
    member.offset = offset ? *offset : RoundUp(type.size, member.alignment);
    type.size = std::clamp(member.offset + member.size, type.size, kMaxSize);
    type.alignment = std::max(type.alignment, member.alignment);
    type.members.push_back(std::move(member));
  }
  // Explicit layout asks for no padding after the last member.
  if (!annotations_.OfMember(instruction.id, 0).Has(spv::DecorationOffset)) {
    type.size = std::min(RoundUp(type.size, type.alignment), kMaxSize);
  }
  return type;
}

// SPIR-V puts a matrix's layout on the member that holds it, through any arrays.
uint32_t TypeTable::WithMatrixLayout(uint32_t type, const Annotation& member) {
  const std::optional<uint32_t> stride = member.Get(spv::DecorationMatrixStride);
  if (!stride) return type;
  std::vector<uint32_t> arrays;
  uint32_t inner = type;
  while (types_[inner].kind == TypeKind::kArray && arrays.size() < kMaxMatrixArrayDepth) {
    arrays.push_back(inner);
    inner = types_[inner].element.value_or(0);
  }
  if (types_[inner].kind != TypeKind::kMatrix) return type;

  TypeInfo matrix = types_[inner];
  matrix.stride = *stride;
  matrix.row_major = member.Has(spv::DecorationRowMajor);
  const uint32_t rows = types_[matrix.element.value_or(0)].count;
  matrix.size = Times(matrix.stride, matrix.row_major ? rows : matrix.count);
  inner = Intern(std::move(matrix));
  for (; !arrays.empty(); arrays.pop_back()) {
    TypeInfo array = types_[arrays.back()];
    array.element = inner;
    inner = Intern(std::move(array));
  }
  return inner;
}

}  // namespace umber::spirv_module
