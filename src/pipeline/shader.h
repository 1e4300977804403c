// SPDX-License-Identifier: Apache-2.0
//
// One stage of a pipeline: what reflection says of its entry point, and where that is in the
// source.
#ifndef UMBER_SRC_PIPELINE_SHADER_H_
#define UMBER_SRC_PIPELINE_SHADER_H_

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "src/api/program_data.h"
#include "src/batch/batch.h"
#include "src/pipeline/findings.h"
#include "umber/layout.h"
#include "umber/reflection.h"

namespace umber::pipeline {

// A var at module scope. It is a resource if it has a `binding`.
struct ShaderResource : VariableInfo {
  Place place;
};

// A stage input or output.
struct StageValue : InterfaceInfo {
  std::string type_name;
  Place place;
};

// The stages that come from one program share this.
struct ModuleFacts {
  Program program;
  Reflection reflection;
  std::vector<ShaderResource> variables = {};  // Parallel to those of `reflection`.
  mutable SharedWork work{ProgramAccess::OptionsOf(program).memory_budget};
};

struct Shader {
  const ast::Module& module() const { return ProgramAccess::ModuleOf(facts->program); }
  Stage stage() const { return info->stage; }
  Place place() const { return {&module(), function->span}; }
  // Its bit of `BindingLayout::visibility`.
  uint32_t visibility() const { return 1U << (static_cast<uint32_t>(stage()) - 1); }

  std::shared_ptr<const ModuleFacts> facts;
  const ast::Function* function = nullptr;
  const EntryPointInfo* info = nullptr;
  std::vector<OverrideValue> overrides = {};

  std::vector<const ShaderResource*> resources = {};  // Those that it statically uses.
  std::vector<StageValue> inputs = {};
  std::vector<StageValue> outputs = {};
};

using Shaders = std::span<const Shader>;

// Null after an error.
std::shared_ptr<const ModuleFacts> FactsOf(const Program& program, Findings& findings);

// `entry_point` is an index in the module's list of them. The stage has no overrides yet.
Shader ShaderOf(const std::shared_ptr<const ModuleFacts>& facts, size_t entry_point);

// "vertex", "fragment" or "compute".
std::string_view StageName(Stage stage);

// Its var<immediate>, or nowhere.
Place PlaceOfImmediates(const Shader& shader);

// Whether overrides decide the size of its workgroup, or of its workgroup memory.
bool SizesNeedOverrides(const Shader& shader);

// What one stage alone may be.
enum class LoneStage : uint8_t { kAny, kNotFragment };

// Each of `shared_overrides` goes to the stages that declare it and give it no value of their own.
// After an error, the result is not to be used.
std::vector<Shader> SelectStages(std::span<const PipelineStage> stages, LoneStage lone,
                                 std::span<const OverrideValue> shared_overrides,
                                 Findings& findings);

// The same for every entry point of a module.
std::vector<Shader> SelectAllStages(const Program& program,
                                    std::span<const OverrideValue> overrides, Findings& findings);

}  // namespace umber::pipeline

#endif  // UMBER_SRC_PIPELINE_SHADER_H_
