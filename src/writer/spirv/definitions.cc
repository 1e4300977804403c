// SPDX-License-Identifier: Apache-2.0
#include "src/writer/spirv/definitions.h"

#include <bit>
#include <span>

#include "src/base/inlining.h"
#include "src/writer/spirv/instructions.h"

namespace umber::writer::spirv {
namespace {

using ast::TypeKind;

enum class PairKind : uint8_t { kType, kPointer, kImage, kSampledImage, kScalar, kNull };

// `first` is an id of some kind, so it is far below 2^29.
constexpr uint64_t PairKey(PairKind kind, uint32_t first, uint32_t second = 0) {
  return uint64_t{static_cast<uint8_t>(kind)} << 61 | uint64_t{first} << 32 | second;
}

constexpr spv::ImageFormat kImageFormats[] = {
    spv::ImageFormatUnknown,
#define TEXEL_FORMAT(Name, name, type, channels, tier1, Spirv, glsl) spv::ImageFormat##Spirv,
#include "src/ast/types/texel_formats.def"
};

bool IsExtendedFormat(spv::ImageFormat format) {
  const auto among = [format](spv::ImageFormat first, spv::ImageFormat last) {
    return first <= format && format <= last;
  };
  return format != spv::ImageFormatR64ui &&
         !among(spv::ImageFormatUnknown, spv::ImageFormatRgba8Snorm) &&
         !among(spv::ImageFormatRgba32i, spv::ImageFormatR32i) &&
         !among(spv::ImageFormatRgba32ui, spv::ImageFormatR32ui);
}

spv::Dim DimOf(ast::TextureDimension dimension) {
  switch (dimension) {
    case ast::TextureDimension::k1d: return spv::Dim1D;
    case ast::TextureDimension::k3d: return spv::Dim3D;
    case ast::TextureDimension::kSubpass: return spv::DimSubpassData;
    case ast::TextureDimension::kCube:
    case ast::TextureDimension::kCubeArray: return spv::DimCube;
    default: return spv::Dim2D;
  }
}

Word BitsOf(TypeKind scalar, ast::Lane lane) {
  if (scalar == TypeKind::kF32) return std::bit_cast<Word>(static_cast<float>(lane.AsFloat()));
  if (scalar == TypeKind::kF16) return ast::ToF16Bits(lane.AsFloat());
  return static_cast<Word>(lane.bits);
}

}  // namespace

spv::StorageClass StorageClassOf(ast::AddressSpace space) {
  switch (space) {
    case ast::AddressSpace::kPrivate: return spv::StorageClassPrivate;
    case ast::AddressSpace::kWorkgroup: return spv::StorageClassWorkgroup;
    case ast::AddressSpace::kUniform: return spv::StorageClassUniform;
    case ast::AddressSpace::kStorage: return spv::StorageClassStorageBuffer;
    case ast::AddressSpace::kImmediate: return spv::StorageClassPushConstant;
    case ast::AddressSpace::kHandle: return spv::StorageClassUniformConstant;
    case ast::AddressSpace::kInput: return spv::StorageClassInput;
    case ast::AddressSpace::kOutput: return spv::StorageClassOutput;
    default: return spv::StorageClassFunction;
  }
}

Definitions::Definitions(Arena& arena, Assembler& assembler)
    : arena_(arena),
      assembler_(assembler),
      pairs_(arena, 40),
      composites_(arena),
      signatures_(arena, 4),
      aggregates_(arena),
      stack_(arena, 16) {}

Id Definitions::Define(spv::Op op, List<Word> operands) {
  const Id id = assembler_.NewId();
  assembler_.globals.Emit(op, {id}, operands);
  return id;
}

UMBER_NOINLINE Id Definitions::FindType(const ast::Type* type, Form form) {
  if (type->id < ast::kPredeclaredTypeCount) return predeclared_[type->id] = DefineType(type, form);
  const uint64_t key = PairKey(PairKind::kType, type->id, static_cast<uint32_t>(form));
  if (const Id* found = pairs_.Find(key)) return *found;
  const Id id = DefineType(type, form);
  return pairs_[key] = id;
}

Id Definitions::DefineType(const ast::Type* type, Form form) {
  switch (type->kind) {
    case TypeKind::kVoid: return Define(spv::OpTypeVoid);
    case TypeKind::kBool: return Define(spv::OpTypeBool);
    case TypeKind::kI32:
    case TypeKind::kU32: return Define(spv::OpTypeInt, 32, type->IsSigned());
    case TypeKind::kF32: return Define(spv::OpTypeFloat, 32);
    case TypeKind::kF16:
      assembler_.Require(spv::CapabilityFloat16);
      return Define(spv::OpTypeFloat, 16);
    case TypeKind::kVector: return Define(spv::OpTypeVector, Type(type->element), type->count);
    case TypeKind::kMatrix: return Define(spv::OpTypeMatrix, Type(type->element), type->count);
    case TypeKind::kAtomic:
      return type->element->IsScalar() ? Type(type->element) : Type(ast::kU64Type);
    case TypeKind::kSampler: return Define(spv::OpTypeSampler);
    case TypeKind::kComparisonSampler: return Type(ast::kSamplerType);
    case TypeKind::kTexture: return Image(type);
    case TypeKind::kArray: {
      const Id element = TypeIn(type->element, form);
      const Id id = Array(element, type->count != 0 ? U32(type->count) : 0);
      if (form != Form::kPlain) {
        assembler_.annotations.Emit(
            spv::OpDecorate, {id, spv::DecorationArrayStride, static_cast<Word>(type->stride())});
      }
      return id;
    }
    case TypeKind::kStruct: {
      const ast::Struct& structure = type->AsStruct();
      const Id id = DefineStruct(structure.members, form);
      assembler_.Name(id, structure.name);
      return id;
    }
    default: return DefineNativeType(type);
  }
}

// Those of the extensions that native engines have.
Id Definitions::DefineNativeType(const ast::Type* type) {
  switch (type->kind) {
    case TypeKind::kI64:
    case TypeKind::kU64:
      assembler_.Require(spv::CapabilityInt64);
      return Define(spv::OpTypeInt, 64, type->IsSigned());
    case TypeKind::kF64:
      assembler_.Require(spv::CapabilityFloat64);
      return Define(spv::OpTypeFloat, 64);
    case TypeKind::kI8:
    case TypeKind::kU8:
      assembler_.Require(spv::CapabilityInt8);
      return Define(spv::OpTypeInt, 8, type->Is(TypeKind::kI8));
    case TypeKind::kAccelerationStructure:
    case TypeKind::kRayQuery:
      assembler_.Require(spv::CapabilityRayQueryKHR, "SPV_KHR_ray_query");
      return Define(type->IsHandle() ? spv::OpTypeAccelerationStructureKHR
                                     : spv::OpTypeRayQueryKHR);
    case TypeKind::kBindingArray: {
      if (type->count == 0) {
        assembler_.Require(spv::CapabilityShaderNonUniform, "SPV_EXT_descriptor_indexing");
        assembler_.Require(spv::CapabilityRuntimeDescriptorArray);
      }
      const Id element = type->IsHandle() ? Type(type->element) : Block(type->element);
      return Array(element, type->count != 0 ? U32(type->count) : 0);
    }
    case TypeKind::kSubgroupMatrix: {
      assembler_.Require(kCapabilityCooperativeMatrix, "SPV_KHR_cooperative_matrix");
      const Word operands[] = {Type(type->element), U32(spv::ScopeSubgroup), U32(type->matrix_rows),
                               U32(type->count), U32(static_cast<Word>(type->use))};
      return Define(kOpTypeCooperativeMatrix, List<Word>(operands));
    }
    default: arena_.InternalError("a type that the SPIR-V writer does not know");
  }
}

Id Definitions::Array(Id element, Id count) {
  if (count == 0) return Define(spv::OpTypeRuntimeArray, element);
  return Define(spv::OpTypeArray, element, count);
}

Id Definitions::DefineStruct(List<ast::StructMember> members, Form form) {
  const size_t mark = stack_.size();
  for (const ast::StructMember& member : members) {
    stack_.Push(TypeIn(member.type, form == Form::kPlain ? Form::kPlain : Form::kLaidOut));
  }
  const Id id = Define(spv::OpTypeStruct, stack_.list().subspan(mark));
  stack_.Truncate(mark);

  Section& annotations = assembler_.annotations;
  if (form == Form::kBlock) annotations.Emit(spv::OpDecorate, {id, spv::DecorationBlock});
  for (Word i = 0; i < members.size(); ++i) {
    assembler_.NameMember(id, i, members[i].name);
    if (form == Form::kPlain) continue;
    annotations.Emit(spv::OpMemberDecorate,
                     {id, i, spv::DecorationOffset, static_cast<Word>(members[i].offset)});
    const ast::Type* leaf = members[i].type;
    while (leaf->Is(TypeKind::kArray)) leaf = leaf->element;
    if (leaf->Is(TypeKind::kMatrix)) {
      annotations.Emit(spv::OpMemberDecorate, {id, i, spv::DecorationColMajor});
      annotations.Emit(spv::OpMemberDecorate,
                       {id, i, spv::DecorationMatrixStride, static_cast<Word>(leaf->stride())});
    }
  }
  return id;
}

Id Definitions::Block(const ast::Type* type) {
  if (type->Is(TypeKind::kStruct)) return TypeIn(type, Form::kBlock);
  if (type->Is(TypeKind::kBindingArray)) return Type(type);
  const ast::StructMember only[] = {{.type = type}};
  return DefineStruct(only, Form::kBlock);
}

// WGSL types that differ only in access, in the order of channels, or in holding depth, are one
// type here. Vulkan ignores the operand for depth, but some drivers go wrong unless it is 0.
Id Definitions::Image(const ast::Type* texture) {
  const bool storage = texture->texture == ast::TextureKind::kStorage;
  const bool multisampled = IsMultisampledTexture(*texture);
  const spv::ImageFormat format = kImageFormats[static_cast<size_t>(texture->format)];
  const Id sampled = Type(texture->element);
  const Word shape =
      static_cast<Word>(texture->dimension) << 2 | Word{storage} << 1 | Word{multisampled};
  Id& id = pairs_[PairKey(PairKind::kImage, sampled, shape << 8 | format)];
  if (id != 0) return id;

  if (texture->dimension == ast::TextureDimension::k1d) {
    assembler_.Require(storage ? spv::CapabilityImage1D : spv::CapabilitySampled1D);
  } else if (texture->dimension == ast::TextureDimension::kCubeArray) {
    assembler_.Require(spv::CapabilitySampledCubeArray);
  }
  const bool subpass = texture->dimension == ast::TextureDimension::kSubpass;
  if (subpass) assembler_.Require(spv::CapabilityInputAttachment);
  if (format == spv::ImageFormatR64ui) {
    assembler_.Require(spv::CapabilityInt64ImageEXT, "SPV_EXT_shader_image_int64");
  }
  if (IsExtendedFormat(format)) assembler_.Require(spv::CapabilityStorageImageExtendedFormats);
  return id = Define(spv::OpTypeImage, sampled, DimOf(texture->dimension), /*depth=*/0,
                     ast::IsArrayed(texture->dimension), multisampled, storage || subpass ? 2 : 1,
                     format);
}

Id Definitions::SampledImage(const ast::Type* texture) {
  const Id image = Type(texture);
  Id& id = pairs_[PairKey(PairKind::kSampledImage, image)];
  if (id == 0) id = Define(spv::OpTypeSampledImage, image);
  return id;
}

UMBER_NOINLINE Id Definitions::FindPointer(const ast::Type* type, ast::AddressSpace space) {
  const bool laid_out = type->IsAggregate() && IsBufferSpace(space);
  return Pointer(TypeIn(type, laid_out ? Form::kLaidOut : Form::kPlain), StorageClassOf(space));
}

Id Definitions::Pointer(Id pointee, spv::StorageClass storage) {
  Id& id = pairs_[PairKey(PairKind::kPointer, pointee, storage)];
  if (id == 0) id = Define(spv::OpTypePointer, storage, pointee);
  return id;
}

Id Definitions::ParameterType(const ast::Variable& parameter) {
  const bool by_value = parameter.space == ast::AddressSpace::kNone;
  return by_value ? Type(parameter.type) : Pointer(parameter.type, parameter.space);
}

Id Definitions::FunctionType(const ast::Function& function) {
  const size_t count = 1 + function.parameters.size();
  const std::span<Id> types = {arena_.Uninitialized<Id>(count), count};
  types[0] = Type(function.return_type);
  for (size_t i = 1; i < types.size(); ++i) types[i] = ParameterType(*function.parameters[i - 1]);
  Id& id = signatures_[{types}];
  if (id == 0) id = Define(spv::OpTypeFunction, List<Word>(types));
  return id;
}

UMBER_NOINLINE Id Definitions::Scalar(const ast::Type* type, ast::Lane lane) {
  if (type->Has(ast::kHas64Bits)) return WideScalar(type, lane);
  const Word bits = BitsOf(type->kind, lane);
  const bool small = type == ast::kU32Type && bits < small_u32_.size();
  Id& id = small ? small_u32_[bits] : pairs_[PairKey(PairKind::kScalar, type->id, bits)];
  if (id != 0) return id;
  const Id type_id = Type(type);
  id = assembler_.NewId();
  if (type->IsBool()) {
    assembler_.globals.Emit(bits != 0 ? spv::OpConstantTrue : spv::OpConstantFalse, {type_id, id});
  } else {
    assembler_.globals.Emit(spv::OpConstant, {type_id, id, bits});
  }
  return id;
}

UMBER_NOINLINE Id Definitions::WideScalar(const ast::Type* type, ast::Lane lane) {
  const Id type_id = Type(type);
  const auto low = static_cast<Word>(lane.bits);
  const auto high = static_cast<Word>(lane.bits >> 32);
  Id& id = composites_[{type_id, {low, high}}];
  if (id == 0) {
    id = assembler_.NewId();
    assembler_.globals.Emit(spv::OpConstant, {type_id, id, low, high});
  }
  return id;
}

Id Definitions::SpecConstant(const ast::Value& default_value, uint32_t spec_id) {
  const Word bits = BitsOf(default_value.type->kind, default_value.lanes[0]);
  const Id type = Type(default_value.type);
  const Id id = assembler_.NewId();
  if (default_value.type->IsBool()) {
    assembler_.globals.Emit(bits != 0 ? spv::OpSpecConstantTrue : spv::OpSpecConstantFalse,
                            {type, id});
  } else if (default_value.type->Has(ast::kHas64Bits)) {
    const auto high = static_cast<Word>(default_value.lanes[0].bits >> 32);
    assembler_.globals.Emit(spv::OpSpecConstant, {type, id, bits, high});
  } else {
    assembler_.globals.Emit(spv::OpSpecConstant, {type, id, bits});
  }
  assembler_.annotations.Emit(spv::OpDecorate, {id, spv::DecorationSpecId, spec_id});
  return id;
}

Id Definitions::Null(Id type) {
  Id& id = pairs_[PairKey(PairKind::kNull, type)];
  if (id == 0) {
    id = assembler_.NewId();
    assembler_.globals.Emit(spv::OpConstantNull, {type, id});
  }
  return id;
}

Id Definitions::Composite(const ast::Type* type, const std::array<Id, 4>& parts) {
  const Id type_id = Type(type);
  Id& id = composites_[{type_id, parts}];
  if (id == 0) {
    id = assembler_.NewId();
    assembler_.globals.Emit(spv::OpConstantComposite, {type_id, id}, {parts.data(), type->count});
  }
  return id;
}

Id Definitions::Splat(const ast::Type* type, ast::Lane lane) {
  if (type->IsScalar()) return Scalar(type, lane);
  const ast::Lane lanes[] = {lane, lane, lane, lane};
  return Lanes(type, lanes);
}

UMBER_NOINLINE Id Definitions::Lanes(const ast::Type* type, const ast::Lane* lanes) {
  std::array<Id, 4> parts = {};
  if (type->Is(TypeKind::kMatrix)) {
    for (size_t i = 0; i < type->count; ++i) {
      parts[i] = Lanes(type->element, lanes + i * type->rows);
    }
  } else {
    for (size_t i = 0; i < type->count; ++i) {
      parts[i] =
          i != 0 && lanes[i] == lanes[i - 1] ? parts[i - 1] : Scalar(type->element, lanes[i]);
    }
  }
  return Composite(type, parts);
}

UMBER_NOINLINE Id Definitions::Aggregate(const ast::Value* value) {
  const ast::Type* type = value->type;
  if (value->elements == nullptr) return Null(Type(type));

  // Values share their parts, so expanding them again could take exponential time.
  if (const Id* found = aggregates_.Find(value)) return *found;
  const size_t count = CountParts(*type);
  const size_t mark = stack_.size();
  for (size_t i = 0; i < count; ++i) stack_.Push(Constant(value->elements[i]));
  const Id type_id = Type(type);
  const Id id = assembler_.NewId();
  assembler_.globals.Emit(spv::OpConstantComposite, {type_id, id}, stack_.list().subspan(mark));
  stack_.Truncate(mark);
  return aggregates_[value] = id;
}

}  // namespace umber::writer::spirv
