// SPDX-License-Identifier: Apache-2.0
//
// The steps from a pipeline's stages to its checked layout. Each follows the WebGPU specification's
// algorithm of the name that its comment quotes.
#ifndef UMBER_SRC_PIPELINE_LAYOUT_H_
#define UMBER_SRC_PIPELINE_LAYOUT_H_

#include <cstdint>
#include <map>
#include <string>

#include "src/pipeline/findings.h"
#include "src/pipeline/shader.h"
#include "umber/layout.h"

namespace umber::pipeline {

// Far above what any device offers. A layout lists the unused groups and buffers too.
inline constexpr uint32_t kMostGroups = 1024;
inline constexpr uint32_t kMostVertexBuffers = 1024;

// Whether the shaders are the stages of one pipeline, or only share a layout.
enum class Scope : uint8_t { kPipeline, kModule };

// Takes all the steps below.
PipelineLayout LayOut(Shaders shaders, Scope scope, const LayoutOptions& options,
                      Findings& findings);

// "Validating inter-stage interfaces", but for its limits.
void CheckInterface(const Shader& vertex, const Shader& fragment, Findings& findings);

// "Default pipeline layout", but for its vertex buffers.
PipelineLayout DefaultLayout(Shaders shaders, const LayoutOptions& options, Findings& findings);

// The entry that a resource needs if no sampler is used with it.
BindingLayout EntryFor(const ShaderResource& resource);

// Such as "a 2d texture of 'uint'".
std::string DescribeEntry(const BindingLayout& entry);

constexpr bool IsBuffer(BindingLayout::Kind kind) {
  using enum BindingLayout::Kind;
  return kind == kUniformBuffer || kind == kStorageBuffer || kind == kReadOnlyStorageBuffer;
}

constexpr bool IsSampler(BindingLayout::Kind kind) {
  using enum BindingLayout::Kind;
  return kind == kFilteringSampler || kind == kNonFilteringSampler || kind == kComparisonSampler;
}

// An entry of a layout, and the first declaration that uses it, if any does.
struct Binding {
  const BindingLayout* entry = nullptr;
  Place place = {};
};
using Bindings = std::map<BindingPoint, Binding>;

// Of entries with one binding, it has the first.
Bindings IndexBindings(const PipelineLayout& layout, Shaders shaders);

// The rules of createBindGroupLayout and createPipelineLayout, and "validating shader binding".
void CheckBindings(Shaders shaders, const PipelineLayout& layout, const Bindings& bindings,
                   Findings& findings);

// Gives the layout one buffer that holds the inputs of all the vertex stages, if one can.
void SetDefaultVertexBuffers(Shaders shaders, PipelineLayout& layout);

// "Validating GPUVertexState", but for its limits.
void CheckVertexBuffers(Shaders shaders, const PipelineLayout& layout, Findings& findings);

// Sets `required_features`, and reports a storage texture that no feature allows.
void RequireFeatures(Shaders shaders, const Bindings& bindings, PipelineLayout& layout,
                     Findings& findings);

// Sets `required_limits`, and reports what passes the limits of `device`, if that is not null.
void RequireLimits(Shaders shaders, const Bindings& bindings, const DeviceLimits* device,
                   PipelineLayout& layout, Findings& findings);

// The rules that hold on a device without "core-features-and-limits", but for its limits.
void CheckCompatibility(Shaders shaders, const Bindings& bindings, Findings& findings);

}  // namespace umber::pipeline

#endif  // UMBER_SRC_PIPELINE_LAYOUT_H_
