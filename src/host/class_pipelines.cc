// SPDX-License-Identifier: Apache-2.0

#include "src/host/class_pipelines.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <utility>

#include "src/base/out_of_memory.h"
#include "src/base/sort_unique.h"
#include "src/pipeline/layout.h"

namespace umber::host {
namespace {

// With more candidates than this, a class has only the render pipelines that are asked for.
constexpr size_t kMostPairs = 256;

using Facts = std::shared_ptr<const pipeline::ModuleFacts>;

// The module as layouts see it, with the bindings that its immediate data has been given.
Facts FactsWithBindings(HostModule& module) {
  pipeline::Findings findings;
  Facts facts = pipeline::FactsOf(module.program, findings);
  if (facts == nullptr) {
    module.errors = {OutOfMemoryDiagnostic()};  // It has been reflected once, so it fits the limit.
    return nullptr;
  }
  if (module.former_immediates.empty()) return facts;
  auto bound = std::make_shared<pipeline::ModuleFacts>(*facts);
  for (size_t i = 0; i < bound->variables.size(); ++i) {
    static_cast<VariableInfo&>(bound->variables[i]) = module.reflection.variables[i];
  }
  return bound;
}

// Gives nothing, and says why in `errors`, if WebGPU or the class cannot make this pipeline.
std::optional<ClassPipeline> Describe(const HostModule& module, const Facts& facts,
                                      const Kernel& first, const Kernel* fragment,
                                      std::vector<Diagnostic>& errors) {
  std::vector<pipeline::Shader> stages;
  for (const Kernel* stage : {&first, fragment}) {
    if (stage == nullptr) continue;
    stages.push_back(pipeline::ShaderOf(facts, module.IndexOf(*stage->info)));
  }
  pipeline::Findings findings;
  if (fragment != nullptr) pipeline::CheckInterface(stages[0], stages[1], findings);
  const PipelineLayout layout = pipeline::DefaultLayout(
      stages, {.unfilterable_textures = module.options.unfilterable_textures}, findings);
  if (findings.has_errors()) {
    errors = findings.Take();
    return std::nullopt;
  }
  const pipeline::Bindings entries = pipeline::IndexBindings(layout, stages);

  std::vector<const VariableInfo*> variables = first.parameters;
  if (fragment != nullptr) {
    variables.insert(variables.end(), fragment->parameters.begin(), fragment->parameters.end());
  }
  SortUnique(variables);
  const auto refuse = [&](const VariableInfo& variable, const char* reason) {
    errors.push_back({Severity::kError, "host-parameter",
                      FormatString("a host class cannot pass '{}' to '{}': {}", variable.name,
                                   first.info->name, reason)});
    return std::nullopt;
  };
  ClassPipeline made = {&first, fragment};
  std::set<BindingPoint> bound;
  for (const VariableInfo* variable : variables) {
    const bool by_value = variable->kind == VariableInfo::Kind::kUniformBuffer ||
                          module.former_immediates.contains(variable);
    if (variable->kind == VariableInfo::Kind::kExternalTexture) {
      return refuse(*variable, "webgpu.h has no external textures");
    }
    if (by_value && module.cpp_types.names[variable->type].empty()) {
      return refuse(*variable, "its uniform data has no size");
    }
    if (!bound.insert(*variable->binding).second) {
      return refuse(*variable, "the other stage has another variable at its binding");
    }
    made.parameters.push_back({variable, *entries.at(*variable->binding).entry, by_value});
  }

  const auto position = [&](uint32_t index) {
    const VariableInfo* variable = &module.reflection.variables[index];
    return static_cast<size_t>(std::ranges::lower_bound(variables, variable) - variables.begin());
  };
  for (const pipeline::Shader& stage : stages) {
    for (const EntryPointInfo::TextureUse& use : stage.info->texture_uses) {
      if (!use.sampler) continue;
      ClassPipeline::Parameter& texture = made.parameters[position(use.texture)];
      if (texture.variable->sample_type != VariableInfo::SampleType::kFloat) continue;
      texture.is_sampled = true;
      made.samplings.push_back({position(use.texture), position(*use.sampler)});
    }
  }
  return made;
}

// Some versions of webgpu.h lack these formats, and nobody has asked for the pipeline.
bool MightNotCompile(const ClassPipeline& pipeline) {
  return std::ranges::any_of(pipeline.parameters, [](const ClassPipeline::Parameter& parameter) {
    const std::string& format = parameter.variable->texel_format;
    return format.ends_with("16unorm") || format.ends_with("16snorm");
  });
}

void AddEveryRenderPipeline(const HostModule& module, const Facts& facts,
                            std::vector<ClassPipeline>& pipelines) {
  std::vector<const Kernel*> vertices;
  std::vector<const Kernel*> fragments = {nullptr};
  for (const Kernel& kernel : module.kernels) {
    if (kernel.info->stage == Stage::kVertex) vertices.push_back(&kernel);
    if (kernel.info->stage == Stage::kFragment) fragments.push_back(&kernel);
  }
  if (vertices.size() * fragments.size() > kMostPairs) return;
  for (const Kernel* vertex : vertices) {
    for (const Kernel* fragment : fragments) {
      std::vector<Diagnostic> ignored;
      std::optional<ClassPipeline> pipeline = Describe(module, facts, *vertex, fragment, ignored);
      if (pipeline && !MightNotCompile(*pipeline)) pipelines.push_back(std::move(*pipeline));
    }
  }
}

const Kernel* FindStage(HostModule& module, const std::string& name, Stage stage) {
  for (const Kernel& kernel : module.kernels) {
    if (kernel.info->name == name && kernel.info->stage == stage) return &kernel;
  }
  module.Fail("unknown-entry-point",
              FormatString("the module has no {} entry point named '{}'",
                           stage == Stage::kVertex ? "vertex" : "fragment", name));
  return nullptr;
}

}  // namespace

std::vector<ClassPipeline> FindPipelines(HostModule& module) {
  const Facts facts = module.ok() ? FactsWithBindings(module) : nullptr;
  if (facts == nullptr) return {};
  std::vector<ClassPipeline> pipelines;
  const auto add = [&](const Kernel* first, const Kernel* fragment) {
    if (!module.ok()) return;
    std::optional<ClassPipeline> pipeline =
        Describe(module, facts, *first, fragment, module.errors);
    if (pipeline) pipelines.push_back(std::move(*pipeline));
  };
  for (const Kernel& kernel : module.kernels) {
    if (kernel.info->stage == Stage::kCompute) add(&kernel, nullptr);
  }
  for (const auto& [vertex, fragment] : module.options.render_pipelines) {
    const Kernel* first = FindStage(module, vertex, Stage::kVertex);
    add(first, fragment.empty() ? nullptr : FindStage(module, fragment, Stage::kFragment));
  }
  if (module.options.render_pipelines.empty()) AddEveryRenderPipeline(module, facts, pipelines);
  return pipelines;
}

}  // namespace umber::host
