// SPDX-License-Identifier: Apache-2.0

#include "src/reader/spirv/types/types.h"

#include <algorithm>

namespace umber::reader::spirv {
namespace {

// Far above real modules, and low enough that each walk of a type may recurse.
constexpr uint32_t kDeepestType = 64;

}  // namespace

bool AreAlike(const Type* one, const Type* other) {
  while (one != other && one->kind == Type::kArray && other->kind == Type::kArray &&
         one->count == other->count) {
    one = one->element;
    other = other->element;
  }
  return one == other;
}

const Type* Types::NewNumeric(const ast::Type* shape) {
  Type* type = arena_.New<Type>(Type::kNumeric);
  type->shape = shape;
  if (!shape->IsScalar()) {
    type->element = Numeric(shape->element);
    type->count = shape->count;
  }
  return numeric_[shape->id] = type;
}

const Type* Types::Narrow(const ast::Type* shape, uint32_t bits, const Type* component) {
  Type* type = arena_.New<Type>(Type::kNumeric, static_cast<uint8_t>(bits), true);
  type->shape = shape;
  type->element = component;
  type->count = component != nullptr ? shape->rows : 0;
  return type;
}

const Type* Types::Lacking(std::string_view feature) {
  Type* type = arena_.New<Type>();
  type->lack = feature;
  return type;
}

const Type* Types::DecodeNumeric(Instruction in) {
  if (in.op() == spv::OpTypeBool) return Numeric(ast::kBoolType);
  if (in.op() == spv::OpTypeInt) {
    const ast::Type* shape = in[3] != 0 ? ast::kI32Type : ast::kU32Type;
    if (in[2] == 8 || in[2] == 16) return Narrow(shape, in[2], nullptr);
    if (in[2] == 64) {
      return module_.allowed.Has(Extension::kShaderInt64)
                 ? Numeric(Shaped(in[3] != 0 ? TypeKind::kI64 : TypeKind::kU64))
                 : Lacking(module_.Lack("64-bit integers", Extension::kShaderInt64));
    }
    return in[2] == 32 ? Numeric(shape) : Lacking(Format(arena_, "{}-bit integers", in[2]));
  }
  if (in.op() == spv::OpTypeFloat) {
    if (in.size() > 3) return Lacking("floats with other encodings than IEEE 754's");
    if (in[2] == 64) {
      return module_.allowed.Has(Extension::kShaderF64)
                 ? Numeric(Shaped(TypeKind::kF64))
                 : Lacking(module_.Lack("64-bit floats", Extension::kShaderF64));
    }
    if (in[2] != 32 && in[2] != 16) return Lacking(Format(arena_, "{}-bit floats", in[2]));
    return Numeric(in[2] == 32 ? ast::kF32Type : ast::kF16Type);
  }
  const Type* part = (*this)[in[2]];
  if (part->kind == Type::kUnsupported) return part;
  if (in[3] < 2 || in[3] > 4) return Lacking("vectors of more than four components");
  const ast::Type* shape = part->shape;
  const bool is_vector = in.op() == spv::OpTypeVector;
  if (shape == nullptr || !(is_vector ? shape->IsScalar() : part->IsVector() && shape->IsFloat())) {
    module_.Invalid("a vector or matrix has parts of the wrong type");
  }
  if (part->has_narrow) return Narrow(Shaped(shape->scalar, in[3]), part->narrow_bits, part);
  return Numeric(is_vector ? Shaped(shape->scalar, in[3])
                           : Shaped(shape->scalar, shape->rows, in[3]));
}

const Type* Types::DecodeNative(Instruction in) {
  if (in.op() != kOpTypeCooperativeMatrix) {
    if (!module_.allowed.Has(Extension::kWgpuRayQuery))
      return Lacking(module_.Lack("ray queries", Extension::kWgpuRayQuery));
    return arena_.New<Type>(in.op() == spv::OpTypeRayQueryKHR ? Type::kRayQuery
                                                              : Type::kAccelerationStructure);
  }
  if (!module_.allowed.Has(Extension::kSubgroupMatrix))
    return Lacking(module_.Lack("cooperative matrices", Extension::kSubgroupMatrix));
  const Type* component = (*this)[in[2]];
  if (!component->lack.empty()) return component;
  const uint32_t rows = specialization_.Evaluate(in[4]);
  const uint32_t columns = specialization_.Evaluate(in[5]);
  const uint32_t use = specialization_.Evaluate(in[6]);
  if (component->shape == nullptr || !component->shape->IsScalar() || use > 2)
    module_.Invalid("a cooperative matrix has no such component or use");
  if (specialization_.Evaluate(in[3]) != spv::ScopeSubgroup || component->narrow_bits == 16 ||
      std::max(rows, columns) > UINT16_MAX) {
    return Lacking("this kind of cooperative matrix");
  }
  Type* type = arena_.New<Type>(Type::kSubgroupMatrix);
  type->element = component;
  type->matrix = {static_cast<uint16_t>(rows), static_cast<uint16_t>(columns),
                  static_cast<uint8_t>(use)};
  return type;
}

const Type* Types::Decode(uint32_t id) {
  const Instruction in = module_.DefinitionOf(id);
  if (in.op() > spv::OpGroupNonUniformQuadSwap && !IsNative(in.op())) {
    return Lacking("a vendor's matrices, tensors or untyped pointers");
  }
  if (!IsType(in)) module_.Invalid(Format(arena_, "%{} is not the type of a value", id));
  if (++depth_ > kDeepestType) module_.PassLimit("the depth of one type");
  Entry& entry = module_[id];
  const Type* result = nullptr;
  if (in.op() >= spv::OpTypeBool && in.op() <= spv::OpTypeMatrix) {
    result = DecodeNumeric(in);
  } else if (IsNative(in.op())) {
    result = DecodeNative(in);
  } else if (in.op() == spv::OpTypePointer && in[2] == spv::StorageClassPhysicalStorageBuffer) {
    result = Lacking("buffer device addresses");
  } else {
    Type* type = arena_.New<Type>();
    type->definition = in;
    switch (in.op()) {
      case spv::OpTypeVoid: type->kind = Type::kVoid; break;
      case spv::OpTypeSampler: type->kind = Type::kSampler; break;
      case spv::OpTypeImage:
      case spv::OpTypeSampledImage:
        type->kind = in.op() == spv::OpTypeImage ? Type::kImage : Type::kSampledImage;
        type->element = (*this)[in[2]];
        break;
      // What it points to is not needed: each pointer is followed back to its variable.
      case spv::OpTypePointer: type->kind = Type::kPointer; break;
      case spv::OpTypeArray:
        type->count = specialization_.Evaluate(in[3]);
        if (static_cast<int32_t>(type->count) <= 0) {
          // Kernels often leave their sizes at 0, for the host to set.
          if (module_[in[3]].Is(spv::OpConstant))
            module_.Invalid("an array's length is out of range");
          type->count = 1;
        }
        [[fallthrough]];
      case spv::OpTypeRuntimeArray:
        type->kind = Type::kArray;
        type->element = (*this)[in[2]];
        type->array_stride = entry.Find(spv::DecorationArrayStride).value_or(0);
        break;
      case spv::OpTypeStruct: DecodeMembers(entry, *type); break;
      default: type->lack = "opaque types";
    }
    if (type->element != nullptr) {
      type->lack = type->element->lack;
      type->has_narrow = type->element->has_narrow;
      type->depth = type->element->depth + 1;
    }
    if (type->depth > kDeepestType) module_.PassLimit("the depth of one type");
    result = type;
  }
  --depth_;
  entry.meaning = const_cast<Type*>(result);
  return result;
}

void Types::DecodeMembers(const Entry& entry, Type& type) {
  const Instruction in = entry.definition;
  type.kind = Type::kStruct;
  type.name = entry.name();
  type.count = in.size() - 2;
  type.laid_out = arena_.NewArray<Form*>(16);
  type.members = arena_.NewArray<StructMember>(type.count);
  for (uint32_t i = 0; i < type.count; ++i) {
    const Type* member = type.members[i].type = (*this)[in[i + 2]];
    type.depth = std::max<uint16_t>(type.depth, member->depth + 1);
    type.has_narrow |= member->has_narrow;
    if (type.lack.empty()) type.lack = member->lack;
  }
  for (const MemberName* each = entry.member_names; each != nullptr; each = each->next) {
    if (each->naming[2] < type.count) type.members[each->naming[2]].name = each->naming.StringAt(3);
  }
  for (const Decoration* each = entry.decorations; each != nullptr; each = each->next) {
    type.is_buffer_block |= each->kind == spv::DecorationBufferBlock;
    if (each->member >= type.count) continue;
    StructMember& member = type.members[each->member];
    switch (each->kind) {
      case spv::DecorationOffset:
        member.offset = each->value;
        type.has_offsets = true;
        break;
      case spv::DecorationMatrixStride: member.matrix_stride = each->value; break;
      case spv::DecorationRowMajor: member.is_row_major = true; break;
      case spv::DecorationColMajor: break;
      default:
        member.decorations =
            arena_.New<Decoration>(each->kind, Decoration::kWhole, each->value, member.decorations);
    }
  }
}

}  // namespace umber::reader::spirv
