// SPDX-License-Identifier: Apache-2.0
//
// What the host and the other stages see: module variables, their decorations, the entry point.
#include <algorithm>
#include <charconv>

#include "src/writer/spirv/module_writer.h"

namespace umber::writer::spirv {
namespace {

using ast::AddressSpace;
using ast::BuiltinValue;

// Newer than the oldest SPIRV-Headers that we build with.
constexpr Word kMaximallyReconverges = 6023;

// How a storage buffer or a storage texture may be used; kNone for all else.
ast::Access StorageAccess(const ast::Variable& variable) {
  if (variable.space == AddressSpace::kStorage) return variable.access;
  const ast::Type& type = *ResourceOf(variable.type);
  const bool storage_texture =
      type.Is(ast::TypeKind::kTexture) && type.texture == ast::TextureKind::kStorage;
  return storage_texture ? type.access : ast::Access::kNone;
}

spv::Capability HalfAccess(AddressSpace space) {
  switch (space) {
    case AddressSpace::kStorage: return spv::CapabilityStorageBuffer16BitAccess;
    case AddressSpace::kUniform: return spv::CapabilityUniformAndStorageBuffer16BitAccess;
    case AddressSpace::kImmediate: return spv::CapabilityStoragePushConstant16;
    default: return spv::CapabilityStorageInputOutput16;
  }
}

spv::ExecutionModel ModelOf(Stage stage) {
  if (stage == Stage::kCompute) return spv::ExecutionModelGLCompute;
  return stage == Stage::kVertex ? spv::ExecutionModelVertex : spv::ExecutionModelFragment;
}

}  // namespace

void ModuleWriter::WriteVariable(const ast::ModuleVariable& variable) {
  const Id store_type = StoreType(variable);
  const spv::StorageClass storage = StorageClassOf(variable.space);
  const Id pointer = definitions_.Pointer(store_type, storage);
  Id initializer = 0;
  if (variable.initializer != nullptr) {
    initializer = definitions_.Constant(ast::ValueOf(variable.initializer));
  } else if (variable.space == AddressSpace::kWorkgroup && options_.native_workgroup_init &&
             !options_.disable_workgroup_init &&
             !Needs(transform::Workaround::kVetoNativeWorkgroupInit)) {
    initializer = definitions_.Null(store_type);
  }
  const Id id = variables_[variable.id].id = out_.NewId();
  out_.globals.Emit(spv::OpVariable, {pointer, id, storage},
                    {&initializer, initializer != 0 ? 1U : 0U});
  IsIo(variable) ? NameIo(variable, id) : out_.Name(id, variable.name);

  if (variable.type->Has(ast::kHasF16) && (IsBufferSpace(variable.space) || IsIo(variable))) {
    out_.Require(HalfAccess(variable.space));
  }
  if (IsIo(variable)) {
    DecorateIo(variable, id);
  } else if (variable.space == AddressSpace::kUniform || variable.space == AddressSpace::kStorage ||
             variable.space == AddressSpace::kHandle) {
    DecorateResource(variable, id);
  }
}

// Qualcomm's driver fails if two have one name. No name from WGSL has a dot.
void ModuleWriter::NameIo(const ast::ModuleVariable& variable, Id id) {
  constexpr size_t kMostSearched = 128;
  if (io_names_.size() < kMostSearched && std::ranges::count(io_names_, variable.name) == 0) {
    io_names_.Push(variable.name);
    return out_.Name(id, variable.name);
  }
  char digits[10];
  const std::string_view number(digits, std::to_chars(digits, std::end(digits), id).ptr);
  out_.Name(id, job_.arena.Concatenate({variable.name, ".", number}));
}

Id ModuleWriter::StoreType(const ast::ModuleVariable& variable) {
  if (IsBufferSpace(variable.space)) {
    variables_[variable.id].wrapped = !ResourceOf(variable.type)->Is(ast::TypeKind::kStruct);
    return definitions_.Block(variable.type);
  }
  if (IsIo(variable) && variable.io->builtin == BuiltinValue::kSampleMask) {
    variables_[variable.id].wrapped = true;
    const Id element = Type(variable.type);
    return definitions_.Array(element, U32(1));
  }
  if (const ast::Expression* count = variable.type->override_count) {
    const Id element = Type(variable.type->element);
    return definitions_.Array(element, Value(count));
  }
  return Type(variable.type);
}

void ModuleWriter::DecorateResource(const ast::ModuleVariable& variable, Id id) {
  Section& annotations = out_.annotations;
  annotations.Emit(spv::OpDecorate, {id, spv::DecorationDescriptorSet, variable.binding.group});
  annotations.Emit(spv::OpDecorate, {id, spv::DecorationBinding, variable.binding.binding});
  if (variable.io != nullptr) {
    annotations.Emit(spv::OpDecorate,
                     {id, spv::DecorationInputAttachmentIndex, variable.io->color.value_or(0)});
  }
  const ast::Access access = StorageAccess(variable);
  if (access == ast::Access::kRead) {
    annotations.Emit(spv::OpDecorate, {id, spv::DecorationNonWritable});
  } else if (access == ast::Access::kWrite) {
    annotations.Emit(spv::OpDecorate, {id, spv::DecorationNonReadable});
  }
}

// Only a barrier lets one invocation see another's plain writes. Without one, the device may cache.
void ModuleWriter::DecorateCoherent() {
  if (vulkan_memory_model_ || !(has_storage_barrier_ || has_texture_barrier_)) return;
  for (const ast::ModuleVariable* variable : lowered_.variables) {
    const bool ordered =
        variable->space == AddressSpace::kStorage ? has_storage_barrier_ : has_texture_barrier_;
    if (ordered && StorageAccess(*variable) == ast::Access::kReadWrite) {
      out_.annotations.Emit(spv::OpDecorate,
                            {variables_[variable->id].id, spv::DecorationCoherent});
    }
  }
}

void ModuleWriter::DecorateIo(const ast::ModuleVariable& variable, Id id) {
  const ast::Io& io = *variable.io;
  const auto decorate = [&](spv::Decoration decoration, auto... operands) {
    out_.annotations.Emit(spv::OpDecorate, {id, decoration, static_cast<Word>(operands)...});
  };
  const bool is_input = variable.space == AddressSpace::kInput;
  const bool is_varying = IsVarying(variable, lowered_.stage);
  if (io.builtin != BuiltinValue::kNone) {
    decorate(spv::DecorationBuiltIn, BuiltIn(io.builtin));
    if (io.invariant && !is_input) decorate(spv::DecorationInvariant);
    if (is_varying && variable.type->IsInteger()) decorate(spv::DecorationFlat);
    return;
  }
  decorate(spv::DecorationLocation, io.location.value_or(0));
  if (io.blend_src) decorate(spv::DecorationIndex, *io.blend_src);
  if (!is_varying) return;
  if (io.interpolation == ast::Interpolation::kFlat) decorate(spv::DecorationFlat);
  if (io.interpolation == ast::Interpolation::kLinear) decorate(spv::DecorationNoPerspective);
  if (io.sampling == ast::Sampling::kCentroid) decorate(spv::DecorationCentroid);
  if (io.sampling == ast::Sampling::kSample) {
    out_.Require(spv::CapabilitySampleRateShading);
    decorate(spv::DecorationSample);
  }
}

spv::BuiltIn ModuleWriter::BuiltIn(BuiltinValue value) {
  const auto with = [this](spv::Capability capability, spv::BuiltIn builtin) {
    out_.Require(capability);
    return builtin;
  };
  constexpr spv::Capability kSubgroups = spv::CapabilityGroupNonUniform;
  using enum BuiltinValue;
  switch (value) {
    case kVertexIndex: return spv::BuiltInVertexIndex;
    case kInstanceIndex: return spv::BuiltInInstanceIndex;
    case kPosition:
      return lowered_.stage == Stage::kVertex ? spv::BuiltInPosition : spv::BuiltInFragCoord;
    case kPointSize: return spv::BuiltInPointSize;
    case kClipDistances: return with(spv::CapabilityClipDistance, spv::BuiltInClipDistance);
    case kFrontFacing: return spv::BuiltInFrontFacing;
    case kFragDepth: return spv::BuiltInFragDepth;
    case kSampleIndex: return with(spv::CapabilitySampleRateShading, spv::BuiltInSampleId);
    case kSampleMask: return spv::BuiltInSampleMask;
    case kPrimitiveIndex: return with(spv::CapabilityGeometry, spv::BuiltInPrimitiveId);
    case kLocalInvocationId: return spv::BuiltInLocalInvocationId;
    case kLocalInvocationIndex: return spv::BuiltInLocalInvocationIndex;
    case kGlobalInvocationId: return spv::BuiltInGlobalInvocationId;
    case kWorkgroupId: return spv::BuiltInWorkgroupId;
    case kNumWorkgroups: return spv::BuiltInNumWorkgroups;
    case kSubgroupInvocationId: return with(kSubgroups, spv::BuiltInSubgroupLocalInvocationId);
    case kSubgroupSize: return with(kSubgroups, spv::BuiltInSubgroupSize);
    case kSubgroupId: return with(kSubgroups, spv::BuiltInSubgroupId);
    case kNumSubgroups: return with(kSubgroups, spv::BuiltInNumSubgroups);
    case kViewIndex: return with(spv::CapabilityMultiView, spv::BuiltInViewIndex);
    case kDrawIndex: return with(spv::CapabilityDrawParameters, spv::BuiltInDrawIndex);
    case kBarycentric:
    case kBarycentricNoPerspective:
      out_.Require(spv::CapabilityFragmentBarycentricKHR, "SPV_KHR_fragment_shader_barycentric");
      return value == kBarycentric ? spv::BuiltInBaryCoordKHR : spv::BuiltInBaryCoordNoPerspKHR;
    default: job_.arena.InternalError("a built-in value that SPIR-V lacks");
  }
}

void ModuleWriter::WriteEntryPoint(std::string_view name) {
  spv::MemoryModel model = spv::MemoryModelGLSL450;
  if (vulkan_memory_model_) {
    out_.Require(spv::CapabilityVulkanMemoryModel, "SPV_KHR_vulkan_memory_model");
    model = spv::MemoryModelVulkan;
  }
  out_.modes.Emit(spv::OpMemoryModel, {spv::AddressingModelLogical, model});

  const bool lists_all = version_ >= Version{1, 4};
  for (const ast::ModuleVariable* variable : lowered_.variables) {
    if (lists_all || IsIo(*variable)) stack_.Push(variables_[variable->id].id);
  }
  const Id entry_point = functions_[lowered_.entry_point().id];
  out_.modes.EmitText(spv::OpEntryPoint, {ModelOf(lowered_.stage), entry_point}, name,
                      stack_.list());
  stack_.Clear();
  WriteExecutionModes(entry_point);
}

void ModuleWriter::WriteExecutionModes(Id entry_point) {
  const auto mode = [&](auto... operands) {
    out_.modes.Emit(spv::OpExecutionMode, {entry_point, static_cast<Word>(operands)...});
  };
  if (lowered_.stage == Stage::kCompute) {
    const auto [x, y, z] = lowered_.workgroup_size;
    mode(spv::ExecutionModeLocalSize, x, y, z);
  } else if (lowered_.stage == Stage::kFragment) {
    mode(spv::ExecutionModeOriginUpperLeft);
    if (lowered_.source_entry_point->early_depth_test == ast::DepthMode::kForce)
      mode(spv::ExecutionModeEarlyFragmentTests);
    for (const ast::ModuleVariable* variable : lowered_.variables) {
      if (!IsIo(*variable) || variable->io->builtin != BuiltinValue::kFragDepth) continue;
      mode(spv::ExecutionModeDepthReplacing);
      const ast::DepthMode promise = variable->io->depth_mode;
      if (promise == ast::DepthMode::kLess) mode(spv::ExecutionModeDepthLess);
      if (promise == ast::DepthMode::kGreater) mode(spv::ExecutionModeDepthGreater);
    }
  }
  if (Needs(transform::Workaround::kVetoReconvergence)) return;
  if (options_.maximal_reconvergence) {
    out_.RequireExtension("SPV_KHR_maximal_reconvergence");
    mode(kMaximallyReconverges);
  } else if (options_.subgroup_uniform_control_flow && lowered_.stage != Stage::kVertex) {
    out_.RequireExtension("SPV_KHR_subgroup_uniform_control_flow");
    mode(spv::ExecutionModeSubgroupUniformControlFlowKHR);
  }
}

}  // namespace umber::writer::spirv
