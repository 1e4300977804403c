// SPDX-License-Identifier: Apache-2.0

#include "src/pipeline/layout.h"

#include <utility>

#include "src/base/out_of_memory.h"
#include "src/batch/batch.h"

namespace umber {
namespace pipeline {
namespace {

LayoutOutput OutputOf(Shaders shaders, Scope scope, const LayoutOptions& options,
                      Findings& findings) {
  PipelineLayout layout;
  if (!findings.has_errors()) layout = LayOut(shaders, scope, options, findings);
  if (findings.has_errors()) return {.diagnostics = findings.Take()};
  return {true, findings.Take(), std::move(layout)};
}

// What `LayOut` does for each stage anew, however little that stage uses: it puts the given
// entries, and the declarations that the options may name, in trees.
uint64_t StepsOfOptions(const LayoutOptions& options, const ModuleFacts& facts) {
  constexpr uint64_t kStepsPerInsertion = 16;
  uint64_t items = options.unfilterable_textures.size() + options.dynamic_buffers.size();
  if (items != 0) items += facts.variables.size();
  if (options.layout) {
    for (const BindGroupLayout& group : options.layout->bind_group_layouts)
      items += 1 + group.entries.size();
    for (const VertexBuffer& buffer : options.layout->vertex_buffers)
      items += 1 + buffer.attributes.size();
  }
  return items * kStepsPerInsertion;
}

}  // namespace

PipelineLayout LayOut(Shaders shaders, Scope scope, const LayoutOptions& options,
                      Findings& findings) {
  if (options.layout &&
      !(options.unfilterable_textures.empty() && options.dynamic_buffers.empty())) {
    findings.Error({}, "invalid-option",
                   "a given layout says itself which textures are unfilterable and which buffers "
                   "are dynamic");
  }
  PipelineLayout layout =
      options.layout ? *options.layout : DefaultLayout(shaders, options, findings);
  // The other checks would only repeat a fault of the layout's.
  const bool has_layout = !findings.has_errors();
  if (scope == Scope::kPipeline && shaders.size() == 2) {
    CheckInterface(shaders[0], shaders[1], findings);
  }
  if (!has_layout) return {};

  if (!options.layout || !layout.has_vertex_buffers) SetDefaultVertexBuffers(shaders, layout);
  if (layout.has_vertex_buffers) CheckVertexBuffers(shaders, layout, findings);
  const Bindings bindings = IndexBindings(layout, shaders);
  CheckBindings(shaders, layout, bindings, findings);
  RequireFeatures(shaders, bindings, layout, findings);
  const DeviceLimits* device = options.limits ? &*options.limits : nullptr;
  RequireLimits(shaders, bindings, device, layout, findings);
  if (device != nullptr && device->compatibility) {
    CheckCompatibility(shaders, bindings, findings);
  }
  return layout;
}

}  // namespace pipeline

LayoutOutput GenerateLayout(std::span<const PipelineStage> stages, const LayoutOptions& options,
                            std::span<const OverrideValue> overrides) {
  const auto generate = [&] {
    pipeline::Findings findings;
    const auto shaders = SelectStages(stages, pipeline::LoneStage::kAny, overrides, findings);
    return pipeline::OutputOf(shaders, pipeline::Scope::kPipeline, options, findings);
  };
  return GuardMemory(generate, OutOfMemoryResult<LayoutOutput>);
}

LayoutOutput GenerateModuleLayout(const Program& program, const LayoutOptions& options,
                                  std::span<const OverrideValue> overrides) {
  const auto generate = [&] {
    pipeline::Findings findings;
    const auto shaders = SelectAllStages(program, overrides, findings);
    return pipeline::OutputOf(shaders, pipeline::Scope::kModule, options, findings);
  };
  return GuardMemory(generate, OutOfMemoryResult<LayoutOutput>);
}

LayoutOutput CheckEachLayout(const Program& program, const LayoutOptions& options,
                             std::span<const OverrideValue> overrides) {
  const auto check = [&]() -> LayoutOutput {
    pipeline::Findings findings;
    for (const pipeline::Shader& shader : SelectAllStages(program, overrides, findings)) {
      SharedWork& work = shader.facts->work;
      if (!work.ok()) findings.Append({work.Refusal()});
      if (findings.has_errors()) break;
      LayOut({&shader, 1}, pipeline::Scope::kPipeline, options, findings);
      work.Spend(pipeline::StepsOfOptions(options, *shader.facts));
    }
    return {!findings.has_errors(), findings.Take()};
  };
  return GuardMemory(check, OutOfMemoryResult<LayoutOutput>);
}

}  // namespace umber
