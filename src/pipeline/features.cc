// SPDX-License-Identifier: Apache-2.0
//
// The optional features that a pipeline needs.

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

}  // namespace umber::pipeline
