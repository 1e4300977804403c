// SPDX-License-Identifier: Apache-2.0
//
// The optional features that a pipeline needs, and what it may not do in compatibility mode.

#include <algorithm>
#include <set>
#include <utility>

#include "src/pipeline/layout.h"

namespace umber::pipeline {
namespace {

constexpr std::pair<Extension, std::string_view> kFeatureOfExtension[] = {
    {Extension::kF16, "shader-f16"},
    {Extension::kClipDistances, "clip-distances"},
    {Extension::kDualSourceBlending, "dual-source-blending"},
    {Extension::kSubgroups, "subgroups"},
    {Extension::kPrimitiveIndex, "primitive-index"},
    {Extension::kSubgroupSizeControl, "subgroup-size-control"},
    {Extension::kAtomicVec2uMinMax, "atomic-vec2u-min-max"},
    {Extension::kSubgroupMatrix, "subgroup-matrix"},
    {Extension::kChromiumSubgroupMatrix, "chromium-experimental-subgroup-matrix"},
    {Extension::kFramebufferFetch, "framebuffer-fetch"},
    // WebGPU has no names for the rest, so these are wgpu's.
    {Extension::kWgpuRayQuery, "experimental-ray-query"},
    {Extension::kShaderInt64, "shader-int64"},
    {Extension::kShaderF64, "shader-f64"},
    {Extension::kTextureAtomic, "texture-atomic"},
    {Extension::kBarycentricCoord, "shader-barycentrics"},
    {Extension::kViewInstancing, "multiview"},
    {Extension::kDrawIndex, "shader-draw-index"},
    {Extension::kEarlyDepthTest, "shader-early-depth-test"},
};

struct StorageFormat {
  std::string_view name;
  bool needs_tier1;
};

constexpr StorageFormat kStorageFormats[] = {
#define TEXEL_FORMAT(Name, name, type, channels, tier1, spirv, glsl) {name, tier1},
#include "src/ast/types/texel_formats.def"
};

// These can be read-write under "texture-formats-tier2". The r32 formats always can.
constexpr std::string_view kTier2Formats[] = {
    "r8unorm",    "r8uint",      "r8sint",     "rgba8unorm", "rgba8uint",
    "rgba8sint",  "r16uint",     "r16sint",    "r16float",   "rgba16uint",
    "rgba16sint", "rgba16float", "rgba32uint", "rgba32sint", "rgba32float"};

// Adds the features that allow a storage texture. Returns false if none does.
bool AllowStorageTexture(const BindingLayout& entry, std::set<std::string_view>& features) {
  const std::string_view name = entry.format;
  const auto* format = std::ranges::find(kStorageFormats, name, &StorageFormat::name);
  if (format == std::end(kStorageFormats)) return false;
  if (name == "r64uint") features.insert("texture-int64-atomic");
  if (entry.access == VariableInfo::Access::kAtomic) {
    return name == "r32uint" || name == "r32sint" || name == "r64uint";
  }
  if (format->needs_tier1) features.insert("texture-formats-tier1");
  if (name == "bgra8unorm") {
    features.insert("bgra8unorm-storage");
    return entry.access == VariableInfo::Access::kWrite;
  }
  if (entry.access != VariableInfo::Access::kReadWrite || name.starts_with("r32") ||
      name == "r64uint")
    return true;
  features.insert("texture-formats-tier2");
  return std::ranges::count(kTier2Formats, name) != 0;
}

void Lacks(Place place, std::string_view what, Findings& findings,
           Severity severity = Severity::kError) {
  findings.Add(severity, place, "compatibility-mode", "compatibility mode has no {}", what);
}

// The interpolation that compatibility mode lacks, or nothing.
std::string_view LackedInterpolation(const StageValue& value) {
  if (value.interpolation == InterfaceInfo::Interpolation::kLinear) return "linear interpolation";
  if (value.sampling == InterfaceInfo::Sampling::kSample) return "per-sample interpolation";
  if (value.sampling == InterfaceInfo::Sampling::kFirst) {
    return "flat values from the first vertex; write @interpolate(flat, either)";
  }
  return {};
}

// The depth texture that the shader uses with a plain sampler or, if not `sampled`, with none.
Place PlaceOfDepthTexture(const Shader& shader, bool sampled) {
  const auto is_it = [&](const EntryPointInfo::TextureUse& use) {
    const auto& variables = shader.facts->variables;
    return variables[use.texture].sample_type == VariableInfo::SampleType::kDepth &&
           (use.sampler ? sampled && variables[*use.sampler].kind == VariableInfo::Kind::kSampler
                        : !sampled);
  };
  const auto use = std::ranges::find_if(shader.info->texture_uses, is_it);
  return use != shader.info->texture_uses.end() ? shader.facts->variables[use->texture].place
                                                : shader.place();
}

void CheckCompatibleShader(const Shader& shader, Findings& findings) {
  const EntryPointInfo& info = *shader.info;
  if (info.loads_depth_texture) {
    Lacks(PlaceOfDepthTexture(shader, false), "textureLoad of a depth texture", findings);
  }
  if (info.samples_depth_without_comparison) {
    Lacks(PlaceOfDepthTexture(shader, true), "sampling of a depth texture without comparison",
          findings);
  }
  if (info.uses_fine_derivatives) Lacks(shader.place(), "fine derivatives", findings);
  for (const StageValue& output : shader.outputs) {
    if (output.builtin == "sample_mask") Lacks(output.place, output.builtin, findings);
  }
  for (const StageValue& input : shader.inputs) {
    if (input.builtin == "sample_index") Lacks(input.place, input.builtin, findings);
    // Dawn takes it as an input, though OpenGL ES 3.1 has it only through an extension.
    if (input.builtin == "sample_mask")
      Lacks(input.place, input.builtin, findings, Severity::kWarning);
    const std::string_view lacked = LackedInterpolation(input);
    if (!lacked.empty()) Lacks(input.place, lacked, findings);
  }
}

}  // namespace

void RequireFeatures(Shaders shaders, const Bindings& bindings, PipelineLayout& layout,
                     Findings& findings) {
  std::set<std::string_view> features;
  for (const Shader& shader : shaders) {
    for (const auto& [extension, feature] : kFeatureOfExtension) {
      if (shader.module().enabled.Has(extension)) features.insert(feature);
    }
  }
  for (const auto& [point, binding] : bindings) {
    if (binding.entry->binding_array_size) {
      features.insert(IsBuffer(binding.entry->kind) ? "buffer-binding-array"
                                                    : "texture-binding-array");
    }
    if (binding.entry->kind == BindingLayout::Kind::kStorageTexture &&
        !AllowStorageTexture(*binding.entry, features)) {
      findings.Error(binding.place, "invalid-layout",
                     "@group({}) @binding({}) is {}, which no WebGPU device has", point.group,
                     point.binding, DescribeEntry(*binding.entry));
    }
  }
  layout.required_features.assign(features.begin(), features.end());
}

void CheckCompatibility(Shaders shaders, const Bindings& bindings, Findings& findings) {
  for (const Shader& shader : shaders) CheckCompatibleShader(shader, findings);
  for (const auto& [point, binding] : bindings) {
    const BindingLayout& entry = *binding.entry;
    if (entry.kind == BindingLayout::Kind::kStorageTexture && entry.format.starts_with("rg32")) {
      Lacks(binding.place, "storage textures of the rg32 formats", findings);
    }
    // The pipeline can be made, but nothing can be bound there.
    if (entry.kind == BindingLayout::Kind::kTexture &&
        entry.view_dimension == VariableInfo::Dimension::kCubeArray) {
      Lacks(binding.place, "views of cube arrays", findings, Severity::kWarning);
    }
  }
}

}  // namespace umber::pipeline
