// SPDX-License-Identifier: Apache-2.0
//
// The layout decides the slots. The fragment stage is generated first, since what it reads decides
// what the vertex stage writes. A stage is generated again only if it must make room for the other.

#include "umber/pipeline.h"

#include <algorithm>
#include <utility>

#include "src/api/compilation.h"
#include "src/pipeline/agreement.h"
#include "src/pipeline/dead_code.h"
#include "src/pipeline/layout.h"
#include "src/transform/verify.h"

namespace umber {
namespace pipeline {
namespace {

// `passed` is the sorted locations that go from stage to stage. A fragment stage sets it.
Output GenerateStage(const Shader& shader, const Options& options, std::vector<uint32_t>& passed) {
  Compilation compilation(shader.facts->program, options);
  const auto revise = [&](transform::Lowered& lowered,
                          const transform::Capabilities& capabilities) {
    RemoveDeadCode(lowered, capabilities, passed, compilation.arena);
#ifdef UMBER_VERIFY
    transform::Verify(lowered, capabilities, compilation.arena);
#endif
  };
  if (shader.stage() != Stage::kCompute) compilation.revise.emplace(revise);
  Output output = compilation.Run();
  if (compilation.lowered != nullptr && shader.stage() == Stage::kFragment) {
    passed.clear();
    for (const ast::Variable* variable : compilation.lowered->variables) {
      if (variable->space == ast::AddressSpace::kInput && variable->io->location) {
        passed.push_back(*variable->io->location);
      }
    }
    std::ranges::sort(passed);
  }
  return output;
}

// Returns whether all the stages have code.
bool GenerateStale(Shaders shaders, std::span<Draft> drafts, std::vector<uint32_t>& passed) {
  for (size_t i = drafts.size(); i-- > 0;) {
    if (std::exchange(drafts[i].is_stale, false)) {
      drafts[i].output = GenerateStage(shaders[i], drafts[i].options, passed);
    }
  }
  return std::ranges::all_of(drafts, [](const Draft& draft) { return draft.output.ok; });
}

std::vector<Output> GenerateStages(Shaders shaders, const PipelineLayout& layout,
                                   const Options& options, Findings& findings) {
  std::vector<Draft> drafts;
  for (const Shader& shader : shaders) {
    Draft& draft = drafts.emplace_back(Draft{.options = options, .is_stale = true});
    draft.options.entry_point = shader.info->name;
    draft.options.overrides = shader.overrides;
    draft.options.dropped_vertex_outputs.clear();
  }
  std::vector<uint32_t> passed;
  if (GenerateStale(shaders, drafts, passed) && options.target != Target::kWgsl) {
    AgreeOnImmediates(layout, drafts, findings);
    if (options.target == Target::kGlsl) AgreeOnTextureUnits(shaders, layout, drafts);
    GenerateStale(shaders, drafts, passed);
  }
  std::vector<Output> stages;
  for (Draft& draft : drafts) {
    findings.Append(draft.output.diagnostics);
    stages.push_back(std::move(draft.output));
  }
  ShareHiddenValues(stages);
  NameSharedSamplers(stages);
  return stages;
}

PipelineOutput Compile(std::span<const PipelineStage> stages, Options options,
                       const LayoutOptions& layout_options) {
  Findings findings;
  PipelineOutput result;
  const std::vector<Shader> shaders =
      SelectStages(stages, LoneStage::kNotFragment, options.overrides, findings);
  if (!findings.has_errors())
    result.layout = LayOut(shaders, Scope::kPipeline, layout_options, findings);
  if (!findings.has_errors() && options.target != Target::kWgsl) {
    const bool buffers_are_given =
        layout_options.layout && layout_options.layout->has_vertex_buffers;
    PlanSlots(shaders, result.layout, buffers_are_given, options, findings);
  }
  if (!findings.has_errors())
    result.stages = GenerateStages(shaders, result.layout, options, findings);
  if (findings.has_errors()) result = {};
  result.ok = !findings.has_errors();
  result.diagnostics = findings.Take();
  return result;
}

}  // namespace
}  // namespace pipeline

PipelineOutput GeneratePipeline(std::span<const PipelineStage> stages, const Options& options,
                                const LayoutOptions& layout_options) {
  return GuardMemory([&] { return pipeline::Compile(stages, options, layout_options); },
                     OutOfMemoryResult<PipelineOutput>);
}

}  // namespace umber
