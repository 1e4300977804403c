// SPDX-License-Identifier: Apache-2.0

#include "src/pipeline/shader.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "src/ast/names/enumerants.h"

namespace umber::pipeline {
namespace {

// Appends the values of a parameter or a result, in the order in which `reflected` has them.
void AddValues(const Shader& shader, const ast::Type& type, const ast::Io* io,
               std::span<const InterfaceInfo> reflected, std::vector<StageValue>& values) {
  if (type.Is(ast::TypeKind::kStruct)) {
    for (const ast::StructMember& member : type.AsStruct().members) {
      AddValues(shader, *member.type, member.io, reflected, values);
    }
  } else if (!type.Is(ast::TypeKind::kVoid)) {
    const InterfaceInfo& info = reflected[values.size()];
    values.push_back(
        {info, shader.facts->reflection.types[info.type].name, {&shader.module(), io->span}});
  }
}

// The index of the entry point called `name`, or else of the only one. `wanted` may be kNone.
std::optional<size_t> FindStage(const ast::Module& module, std::string_view name, Stage wanted,
                                Findings& findings) {
  std::vector<size_t> found;
  for (size_t i = 0; i < module.entry_points.size(); ++i) {
    const ast::Function& function = *module.entry_points[i];
    const bool fits = wanted == Stage::kNone || function.stage == wanted;
    if (name.empty() ? fits : function.name == name) found.push_back(i);
    if (function.name == name && !fits) {
      findings.Error({&module, function.span}, "pipeline-stage",
                     "'{}' is a {} entry point, where the pipeline needs a {} one", name,
                     StageName(function.stage), StageName(wanted));
    }
  }
  if (found.size() == 1) return found.front();

  const std::string stage = wanted == Stage::kNone ? "" : std::string(StageName(wanted)) + ' ';
  if (!name.empty()) {
    findings.Error({}, "unknown-entry-point", "the module has no {}entry point named '{}'", stage,
                   name);
  } else {
    findings.Error({}, "pipeline-stage", "the module has {} {}entry points, and none is named",
                   found.size(), stage);
  }
  constexpr size_t kMostNotes = 4;
  for (const ast::Function* function :
       module.entry_points.first(std::min(module.entry_points.size(), kMostNotes))) {
    findings.Note({&module, function->span}, "it has the {} entry point '{}'",
                  StageName(function->stage), function->name);
  }
  return std::nullopt;
}

// Returns the keys of those that it has given to the stage, or that the stage has its own value
// for.
std::set<std::string> ShareOverrides(std::span<const OverrideValue> shared, Shader& shader) {
  std::set<std::string> declared;
  if (shared.empty()) return declared;
  std::map<std::string, uint32_t> ids;
  for (const OverrideInfo& info : shader.facts->reflection.overrides) {
    ids[info.name] = info.id;
    ids[std::to_string(info.id)] = info.id;
  }
  std::set<uint32_t> own;
  for (const OverrideValue& value : shader.overrides) {
    if (const auto id = ids.find(value.key); id != ids.end()) own.insert(id->second);
  }
  for (const OverrideValue& value : shared) {
    const auto id = ids.find(value.key);
    if (id == ids.end()) continue;
    declared.insert(value.key);
    if (!own.contains(id->second)) shader.overrides.push_back(value);
  }
  return declared;
}

}  // namespace

std::shared_ptr<const ModuleFacts> FactsOf(const Program& program, Findings& findings) {
  if (!program.ok()) {
    findings.Append({program.diagnostics().begin(), program.diagnostics().end()});
    return nullptr;
  }
  auto facts = std::make_shared<ModuleFacts>(ModuleFacts{program, Reflect(program)});
  if (facts->reflection.too_large) {
    findings.Error({}, "reflection-limit", "the module's reflection passes the size limit");
    return nullptr;
  }
  const ast::Module& module = ProgramAccess::ModuleOf(program);
  for (const ast::Declaration* declaration : module.declarations) {
    if (declaration->kind != ast::DeclarationKind::kVar) continue;
    facts->variables.push_back(
        {facts->reflection.variables[facts->variables.size()], {&module, declaration->span}});
  }
  return facts;
}

Shader ShaderOf(const std::shared_ptr<const ModuleFacts>& facts, size_t entry_point) {
  Shader shader = {facts, ProgramAccess::ModuleOf(facts->program).entry_points[entry_point],
                   &facts->reflection.entry_points[entry_point]};
  for (const uint32_t variable : shader.info->variables) {
    if (facts->variables[variable].binding) shader.resources.push_back(&facts->variables[variable]);
  }
  const ast::Function& function = *shader.function;
  for (const ast::Variable* parameter : function.parameters) {
    AddValues(shader, *parameter->type, parameter->io, shader.info->inputs, shader.inputs);
  }
  AddValues(shader, *function.return_type, function.return_io, shader.info->outputs,
            shader.outputs);
  return shader;
}

std::string_view StageName(Stage stage) { return ast::NameOf(ast::kStageNames, stage); }

std::vector<Shader> SelectStages(std::span<const PipelineStage> stages, LoneStage lone,
                                 std::span<const OverrideValue> shared_overrides,
                                 Findings& findings) {
  if (stages.empty() || stages.size() > 2) {
    findings.Error({}, "invalid-option", "a pipeline has one stage or two, not {}", stages.size());
    return {};
  }
  std::vector<Shader> shaders;
  std::set<std::string> declared;
  std::shared_ptr<const ModuleFacts> facts;
  for (const PipelineStage& stage : stages) {
    if (facts == nullptr || !stage.program.ok() ||
        &ProgramAccess::ModuleOf(stage.program) != &ProgramAccess::ModuleOf(facts->program)) {
      facts = FactsOf(stage.program, findings);
    }
    if (facts == nullptr) continue;
    Stage wanted = &stage == &stages.front() ? Stage::kVertex : Stage::kFragment;
    if (stages.size() == 1) wanted = Stage::kNone;
    const std::optional<size_t> index =
        FindStage(ProgramAccess::ModuleOf(stage.program), stage.entry_point, wanted, findings);
    if (!index) continue;
    Shader& shader = shaders.emplace_back(ShaderOf(facts, *index));
    shader.overrides = stage.overrides;
    declared.merge(ShareOverrides(shared_overrides, shader));
  }
  if (findings.has_errors()) return {};

  if (lone == LoneStage::kNotFragment && shaders.front().stage() == Stage::kFragment) {
    findings.Error(shaders.front().place(), "pipeline-stage",
                   "a pipeline with a fragment stage needs a vertex stage before it");
  }
  // One that no stage declares is refused as it would be for one stage.
  for (const OverrideValue& value : shared_overrides) {
    if (!declared.contains(value.key)) shaders.front().overrides.push_back(value);
  }
  return shaders;
}

std::vector<Shader> SelectAllStages(const Program& program,
                                    std::span<const OverrideValue> overrides, Findings& findings) {
  std::vector<Shader> shaders;
  const std::shared_ptr<const ModuleFacts> facts = FactsOf(program, findings);
  for (size_t i = 0; facts != nullptr && i < facts->reflection.entry_points.size(); ++i) {
    Shader& shader = shaders.emplace_back(ShaderOf(facts, i));
    // The first checks the values. The others need them only for a size that they decide.
    if (i == 0 || SizesNeedOverrides(shader))
      shader.overrides = {overrides.begin(), overrides.end()};
  }
  return shaders;
}

Place PlaceOfImmediates(const Shader& shader) {
  for (const uint32_t index : shader.info->variables) {
    const ShaderResource& variable = shader.facts->variables[index];
    if (variable.kind == VariableInfo::Kind::kImmediate) return variable.place;
  }
  return {};
}

bool SizesNeedOverrides(const Shader& shader) {
  return shader.stage() == Stage::kCompute &&
         (!shader.info->workgroup_memory_size ||
          std::ranges::count(shader.info->workgroup_size, 0U) != 0);
}

}  // namespace umber::pipeline
