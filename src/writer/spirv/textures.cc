// SPDX-License-Identifier: Apache-2.0
//
// Texture builtins. In SPIR-V the layer is one more coordinate, and a depth is a texel's `x`.
#include "src/transform/op_families.h"
#include "src/writer/spirv/instructions.h"
#include "src/writer/spirv/module_writer.h"

namespace umber::writer::spirv {
namespace {

using ast::Op;
using ast::TextureDimension;
using ast::TextureKind;

// The components of a size, the count of layers included.
uint32_t SizeRows(TextureDimension dimension) {
  if (dimension == TextureDimension::k1d) return 1;
  return dimension == TextureDimension::k3d || ast::IsArrayed(dimension) ? 3 : 2;
}

spv::Op SamplingOf(Op op) {
  switch (op) {
    case Op::kTextureGather: return spv::OpImageGather;
    case Op::kTextureGatherCompare: return spv::OpImageDrefGather;
    case Op::kTextureSampleCompare: return spv::OpImageSampleDrefImplicitLod;
    case Op::kTextureSampleCompareLevel: return spv::OpImageSampleDrefExplicitLod;
    case Op::kTextureSampleGrad:
    case Op::kTextureSampleLevel: return spv::OpImageSampleExplicitLod;
    default: return spv::OpImageSampleImplicitLod;
  }
}

}  // namespace

Id ModuleWriter::Texture(const ast::TextureCall& call) {
  if (call.operands.sampler != nullptr) return Sample(call);
  if (transform::kTextureAtomics.Has(call.op)) return TexelAtomic(call);
  return call.operands.coordinates != nullptr ? Access(call) : Query(call);
}

Id ModuleWriter::Query(const ast::TextureCall& call) {
  out_.Require(spv::CapabilityImageQuery);
  const ast::Type& texture = *call.operands.texture->type;
  const Id image = Value(call.operands.texture);
  const Id type = Type(call.type);
  if (call.op == Op::kTextureNumLevels) return out_.Compute(spv::OpImageQueryLevels, {type, image});
  if (call.op == Op::kTextureNumSamples) {
    return out_.Compute(spv::OpImageQuerySamples, {type, image});
  }
  const Id size_type = Type(ast::Shaped(ast::TypeKind::kU32, SizeRows(texture.dimension)));
  Id size = 0;
  if (texture.texture == TextureKind::kSampled || texture.texture == TextureKind::kDepth) {
    const ast::Expression* level = call.operands.level;
    size = out_.Compute(spv::OpImageQuerySizeLod,
                        {size_type, image, level != nullptr ? Value(level) : U32(0)});
  } else {
    size = out_.Compute(spv::OpImageQuerySize, {size_type, image});
  }
  if (size_type == type) return size;
  if (call.op == Op::kTextureNumLayers) {
    return out_.Compute(spv::OpCompositeExtract, {type, size, 2});
  }
  return out_.Compute(spv::OpVectorShuffle, {type, size, size, 0, 1});
}

Id ModuleWriter::Coordinates(const ast::TextureOperands& operands) {
  const Id coordinates = Value(operands.coordinates);
  if (operands.array_index == nullptr) return coordinates;
  const ast::Type* type = operands.coordinates->type;
  return out_.Compute(spv::OpCompositeConstruct,
                      {Type(ast::Shaped(type->scalar, type->rows + 1U)), coordinates,
                       Convert(operands.array_index, ast::ScalarOf(type))});
}

// textureLoad and textureStore.
Id ModuleWriter::Access(const ast::TextureCall& call) {
  const ast::TextureOperands& operands = call.operands;
  const ast::Type& texture = *operands.texture->type;
  const size_t mark = stack_.size();
  stack_.Push(Value(operands.texture));
  stack_.Push(Coordinates(operands));
  if (texture.texture != TextureKind::kStorage && texture.dimension != TextureDimension::kSubpass) {
    const bool by_sample = operands.sample_index != nullptr;
    stack_.Push(by_sample ? spv::ImageOperandsSampleMask : spv::ImageOperandsLodMask);
    stack_.Push(Value(by_sample ? operands.sample_index : operands.level));
    return Texel(spv::OpImageFetch, call, mark);
  }
  if (operands.value != nullptr) stack_.Push(Value(operands.value));
  if (vulkan_memory_model_ && texture.access == ast::Access::kReadWrite) {
    stack_.Push(spv::ImageOperandsNonPrivateTexelMask);
  }
  if (operands.value == nullptr) return Texel(spv::OpImageRead, call, mark);
  out_.code.Emit(spv::OpImageWrite, {}, stack_.list().subspan(mark));
  stack_.Truncate(mark);
  return 0;
}

Id ModuleWriter::TexelAtomic(const ast::TextureCall& call) {
  const ast::TextureOperands& operands = call.operands;
  const ast::Type* held = operands.value->type;
  if (held->Has(ast::kHas64Bits)) out_.Require(spv::CapabilityInt64Atomics);
  const Id type = Type(held);
  const Id texel = out_.Compute(spv::OpImageTexelPointer,
                                {definitions_.Pointer(type, spv::StorageClassImage),
                                 HandlePointer(operands.texture), Coordinates(operands), U32(0)});
  MarkNonUniform(operands.texture, texel);
  const spv::Scope scope = vulkan_memory_model_ ? spv::ScopeQueueFamily : spv::ScopeDevice;
  out_.Compute(InstructionFor(call.op, held).op(),
               {type, texel, U32(scope), U32(spv::MemorySemanticsMaskNone), Value(operands.value)});
  return 0;
}

Id ModuleWriter::Sample(const ast::TextureCall& call) {
  const ast::TextureOperands& operands = call.operands;
  const spv::Op op = SamplingOf(call.op);
  const size_t mark = stack_.size();
  stack_.Push(0);  // For the sampled image.
  stack_.Push(Coordinates(operands));
  if (operands.depth_reference != nullptr) {
    stack_.Push(Value(operands.depth_reference));
  } else if (op == spv::OpImageGather) {
    stack_.Push(operands.component != nullptr ? Value(operands.component) : U32(0));
  }

  const size_t mask = stack_.size();
  stack_.Push(0);
  const auto add = [&](Word flag, Id value) {
    stack_[mask] |= flag;
    stack_.Push(value);
  };
  if (operands.bias != nullptr) {
    add(spv::ImageOperandsBiasMask, Value(operands.bias));
  } else if (operands.level != nullptr) {
    add(spv::ImageOperandsLodMask, Convert(operands.level, ast::kF32Type));
  } else if (op == spv::OpImageSampleDrefExplicitLod) {
    add(spv::ImageOperandsLodMask, definitions_.Splat(ast::kF32Type, {}));
  } else if (operands.ddx != nullptr) {
    add(spv::ImageOperandsGradMask, Value(operands.ddx));
    add(spv::ImageOperandsGradMask, Value(operands.ddy));
  }
  if (operands.offset != nullptr) add(spv::ImageOperandsConstOffsetMask, Value(operands.offset));
  if (stack_[mask] == 0) stack_.Pop();

  // This comes last, since it must be in the block that uses it and an operand may branch.
  stack_[mark] =
      out_.Compute(spv::OpSampledImage, {definitions_.SampledImage(operands.texture->type),
                                         Value(operands.texture), Value(operands.sampler)});
  if (has_binding_arrays_) {
    const bool by_sampler = transform::IsBindingElement(operands.sampler) &&
                            ValueOf(operands.sampler->As<ast::Index>().index) == nullptr;
    MarkNonUniform(by_sampler ? operands.sampler : operands.texture, stack_[mark]);
  }
  return Texel(op, call, mark);
}

Id ModuleWriter::Texel(spv::Op op, const ast::TextureCall& call, size_t mark) {
  const Id type = Type(call.type);
  if (!call.type->IsScalar() || call.operands.depth_reference != nullptr) {
    return ComputeFromStack(op, type, mark);
  }
  const Id texel = ComputeFromStack(op, Type(ast::Shaped(call.type->scalar, 4)), mark);
  return out_.Compute(spv::OpCompositeExtract, {type, texel, 0});
}

}  // namespace umber::writer::spirv
