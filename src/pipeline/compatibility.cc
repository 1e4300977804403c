// SPDX-License-Identifier: Apache-2.0
//
// What a pipeline may not do in compatibility mode.

#include <algorithm>
#include <string_view>

#include "src/pipeline/layout.h"

namespace umber::pipeline {
namespace {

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
