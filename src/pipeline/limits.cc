// SPDX-License-Identifier: Apache-2.0
//
// Counts what a pipeline takes of each limit, as WebGPU does.

#include <algorithm>
#include <array>
#include <vector>

#include "src/batch/batch.h"
#include "src/pipeline/layout.h"
#include "src/pipeline/limit_tally.h"
#include "src/transform/context.h"
#include "src/transform/entry_point/vertex_format.h"
#include "src/transform/pipeline/overrides.h"
#include "src/transform/pipeline/sizes.h"

namespace umber::pipeline {
namespace {

using enum LimitId;

// Each of these takes one of the fragment stage's inter-stage variables.
constexpr std::string_view kInterStageBuiltins[] = {
    "front_facing",    "sample_index",           "sample_mask",
    "primitive_index", "subgroup_invocation_id", "subgroup_size"};

void CountStageBindings(const Bindings& bindings, uint32_t stage, LimitTally& tally) {
  using enum BindingLayout::Kind;
  const bool vertex = stage == BindingLayout::kVertex;
  const bool fragment = stage == BindingLayout::kFragment;
  const std::string_view what = vertex     ? "the vertex stage's bindings"
                                : fragment ? "the fragment stage's bindings"
                                           : "the compute stage's bindings";
  std::map<LimitId, uint64_t> counts;
  for (const auto& [point, binding] : bindings) {
    if ((binding.entry->visibility & stage) == 0) continue;
    const uint32_t elements = std::max(binding.entry->binding_array_size.value_or(1), 1U);
    const auto count = [&, place = binding.place](LimitId limit, uint64_t slots = 1) {
      tally.Need(limit, counts[limit] += slots * elements, place, what);
    };
    switch (binding.entry->kind) {
      case kUniformBuffer: count(kUniformBuffersPerShaderStage); break;
      case kStorageBuffer:
      case kReadOnlyStorageBuffer:
        count(kStorageBuffersPerShaderStage);
        if (vertex) count(kStorageBuffersInVertexStage);
        if (fragment) count(kStorageBuffersInFragmentStage);
        break;
      case kFilteringSampler:
      case kNonFilteringSampler:
      case kComparisonSampler: count(kSamplersPerShaderStage); break;
      case kTexture: count(kSampledTexturesPerShaderStage); break;
      case kStorageTexture:
        count(kStorageTexturesPerShaderStage);
        if (vertex) count(kStorageTexturesInVertexStage);
        if (fragment) count(kStorageTexturesInFragmentStage);
        break;
      case kAccelerationStructure: break;
      case kExternalTexture:
        count(kSampledTexturesPerShaderStage, 4);
        count(kSamplersPerShaderStage);
        count(kUniformBuffersPerShaderStage);
    }
  }
}

void CountBindings(const Bindings& bindings, LimitTally& tally) {
  uint64_t dynamic_uniforms = 0;
  uint64_t dynamic_storage = 0;
  for (const auto& [point, binding] : bindings) {
    const auto& [entry, place] = binding;
    tally.Need(kBindGroups, uint64_t{point.group} + 1, place, "the groups");
    tally.Need(kBindingsPerBindGroup, uint64_t{point.binding} + 1, place, "the binding numbers");
    if (!IsBuffer(entry->kind)) continue;
    const bool uniform = entry->kind == BindingLayout::Kind::kUniformBuffer;
    tally.Need(uniform ? kUniformBufferBindingSize : kStorageBufferBindingSize,
               entry->min_binding_size, place, "the buffers");
    tally.Need(kBufferSize, entry->min_binding_size, place, "the buffers");
    if (!entry->has_dynamic_offset) continue;
    tally.Need(
        uniform ? kDynamicUniformBuffersPerPipelineLayout : kDynamicStorageBuffersPerPipelineLayout,
        ++(uniform ? dynamic_uniforms : dynamic_storage), place, "the dynamic buffers");
  }
  for (const uint32_t stage :
       {BindingLayout::kVertex, BindingLayout::kFragment, BindingLayout::kCompute}) {
    CountStageBindings(bindings, stage, tally);
  }
}

// Returns the number of attributes.
uint64_t CountVertexBuffers(const PipelineLayout& layout, LimitTally& tally) {
  constexpr std::string_view kWhat = "the vertex buffers";
  uint64_t attributes = 0;
  for (const VertexBuffer& buffer : layout.vertex_buffers) {
    const uint64_t slots = uint64_t{buffer.slot} + 1;
    tally.Need(kVertexBuffers, slots, {}, kWhat);
    tally.Need(kBindGroupsPlusVertexBuffers, layout.bind_group_layouts.size() + slots, {}, kWhat);
    tally.Need(kVertexBufferArrayStride, buffer.stride, {}, kWhat);
    for (const VertexAttribute& attribute : buffer.attributes) {
      ++attributes;
      tally.Need(kVertexAttributes, uint64_t{attribute.location} + 1, {}, kWhat);
      if (const auto format = transform::VertexFormat::Named(attribute.format)) {
        tally.Need(kVertexBufferArrayStride, uint64_t{attribute.offset} + format->bytes(), {},
                   kWhat);
      }
    }
  }
  return attributes;
}

void CountVertexStage(const Shader& shader, uint64_t attributes, LimitTally& tally) {
  for (const StageValue& input : shader.inputs) {
    if (input.location) {
      tally.Need(kVertexAttributes, uint64_t{*input.location} + 1, input.place,
                 "the vertex stage's inputs");
    } else if (tally.is_compatibility()) {
      // There, the vertex index and the instance index each take an attribute.
      tally.Need(kVertexAttributes, ++attributes, input.place, "the vertex stage's inputs");
    }
  }
  // Clip distances take the last locations, four to each.
  uint64_t reserved = 0;
  for (const StageValue& output : shader.outputs) {
    if (output.builtin == "clip_distances") reserved = (output.components + 3) / 4;
  }
  for (const StageValue& output : shader.outputs) {
    if (!output.location) continue;
    tally.Need(kInterStageShaderVariables, reserved + *output.location + 1, output.place,
               "the vertex stage's outputs");
  }
}

void CountFragmentStage(const Shader& shader, LimitTally& tally) {
  uint64_t variables = 0;
  for (const StageValue& input : shader.inputs) {
    if (!input.location && std::ranges::count(kInterStageBuiltins, input.builtin) == 0) continue;
    tally.Need(kInterStageShaderVariables,
               std::max(++variables, uint64_t{input.location.value_or(0)} + 1), input.place,
               "the fragment stage's inputs");
  }
  for (const StageValue& output : shader.outputs) {
    if (!output.location) continue;
    tally.Need(kColorAttachments, uint64_t{*output.location} + 1, output.place,
               "the fragment stage's outputs");
  }
}

// In compatibility mode, each texture takes a unit for each sampler that is used with it, or one.
void CountTextureUnits(const Shader& shader, LimitTally& tally) {
  std::map<uint32_t, uint64_t> samplers;
  for (const EntryPointInfo::TextureUse& use : shader.info->texture_uses) {
    samplers[use.texture] += use.sampler ? 1U : 0U;
  }
  uint64_t units = 0;
  for (const auto& [index, count] : samplers) {
    const ShaderResource& texture = shader.facts->variables[index];
    const uint64_t pairs = std::max<uint64_t>(count, 1);
    units += texture.kind == VariableInfo::Kind::kExternalTexture ? 1 + 3 * pairs : pairs;
    for (const LimitId limit : {kSampledTexturesPerShaderStage, kSamplersPerShaderStage}) {
      tally.Need(limit, units, texture.place, "the pairs of a texture and a sampler");
    }
  }
}

struct WorkgroupSizes {
  std::array<uint32_t, 3> invocations = {};
  uint64_t memory = 0;
  bool failed = false;
};

// Checks the stage's values for overrides, and evaluates the sizes that they decide. Unless
// `must_know`, an override may lack a value, and what depends on overrides is then 0.
WorkgroupSizes SettleSizes(const Shader& shader, bool must_know, Findings& findings) {
  WorkgroupSizes sizes = {shader.info->workgroup_size,
                          shader.info->workgroup_memory_size.value_or(0)};
  if (shader.overrides.empty() && !SizesNeedOverrides(shader)) return sizes;
  SharedWork& work = shader.facts->work;
  if (!work.ok()) {
    findings.Append({work.Refusal()});
    return {.failed = true};
  }
  const Options options;
  const transform::Capabilities capabilities;
  Arena arena(options.memory_budget);
  work.Lend(arena);
  const auto settle = [&](Diagnostics& diagnostics) {
    transform::Overrides overrides(shader.module(), shader.overrides, arena, diagnostics);
    if (diagnostics.has_errors() || !SizesNeedOverrides(shader)) return;
    transform::Lowered lowered(shader.module(), arena);
    lowered.source_entry_point = shader.function;
    transform::Context context(lowered, options, capabilities, arena, diagnostics);
    diagnostics.Mute(!must_know);
    overrides.RequireValues(context.reach);
    // With a value missing, the sizes may still be known, but their faults mean nothing.
    diagnostics.Mute(!must_know && diagnostics.error_count() != 0);
    SettlePipelineSizes(context, overrides);
    diagnostics.Mute(false);
    sizes = {lowered.workgroup_size, lowered.workgroup_memory_size};
  };
  const std::vector<Diagnostic> faults = Collect(arena, shader.module().sources, settle);
  findings.Append(faults);
  sizes.failed = std::ranges::count(faults, Severity::kError, &Diagnostic::severity) != 0;
  work.TakeBack(arena);
  return sizes;
}

void CountComputeStage(const Shader& shader, const WorkgroupSizes& sizes, LimitTally& tally) {
  constexpr LimitId kAxes[] = {kComputeWorkgroupSizeX, kComputeWorkgroupSizeY,
                               kComputeWorkgroupSizeZ};
  const auto place_of = [&](size_t axis) {
    const ast::Expression* size = shader.function->workgroup_size[axis];
    return size != nullptr ? Place{&shader.module(), size->span} : shader.place();
  };
  uint64_t invocations = 1;
  for (size_t axis = 0; axis < std::size(kAxes); ++axis) {
    tally.Need(kAxes[axis], sizes.invocations[axis], place_of(axis), "the workgroups");
    invocations = std::min<uint64_t>(invocations * sizes.invocations[axis], UINT32_MAX);
  }
  tally.Need(kComputeInvocationsPerWorkgroup, invocations, place_of(0), "the workgroups");

  // The largest variable is the likeliest to be at fault.
  const ShaderResource* largest = nullptr;
  const std::vector<TypeInfo>& types = shader.facts->reflection.types;
  for (const uint32_t index : shader.info->variables) {
    const ShaderResource& variable = shader.facts->variables[index];
    if (variable.kind == VariableInfo::Kind::kWorkgroup &&
        (largest == nullptr || types[variable.type].size > types[largest->type].size)) {
      largest = &variable;
    }
  }
  if (largest == nullptr) return;
  tally.Need(kComputeWorkgroupStorageSize, sizes.memory, largest->place, "the workgroup variables");
}

}  // namespace

void RequireLimits(Shaders shaders, const Bindings& bindings, const DeviceLimits* device,
                   PipelineLayout& layout, Findings& findings) {
  LimitTally tally(device, findings);
  CountBindings(bindings, tally);
  tally.Need(kBindGroups, layout.bind_group_layouts.size(), {}, "the groups");
  tally.Need(kImmediateSize, layout.immediate_size, {}, "the immediate values");
  const uint64_t attributes = CountVertexBuffers(layout, tally);
  size_t failures = 0;
  for (const Shader& shader : shaders) {
    tally.Need(kImmediateSize, shader.info->immediate_size, PlaceOfImmediates(shader),
               "the immediate values");
    if (tally.is_compatibility()) CountTextureUnits(shader, tally);
    const WorkgroupSizes sizes = SettleSizes(shader, device != nullptr, findings);
    if (sizes.failed && ++failures == kMostFailures) break;
    if (shader.stage() == Stage::kVertex) CountVertexStage(shader, attributes, tally);
    if (shader.stage() == Stage::kFragment) CountFragmentStage(shader, tally);
    if (shader.stage() == Stage::kCompute) CountComputeStage(shader, sizes, tally);
  }
  layout.required_limits = tally.Finish();
}

}  // namespace umber::pipeline
