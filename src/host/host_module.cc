// SPDX-License-Identifier: Apache-2.0

#include "src/host/host_module.h"

#include <utility>

#include "src/api/program_data.h"
#include "src/base/out_of_memory.h"
#include "src/host/structs.h"
#include "src/reflect/reflect.h"

namespace umber::host {

HostModule::HostModule(const Program& source, const HostOptions& host_options)
    : program(source), options(host_options), space(AsciiName(host_options.name) + "_wgsl") {
  if (!program.ok()) {
    errors.assign(program.diagnostics().begin(), program.diagnostics().end());
    return;
  }
  const ast::Module& module = ProgramAccess::ModuleOf(program);
  WorkBudget work;
  std::optional<Reflection> reflected = reflect::ReflectModule(module, work);
  if (!reflected) {
    errors.push_back(OutOfMemoryDiagnostic());
    return;
  }
  reflection = std::move(*reflected);
  cpp_types = NameCppTypes(reflection, space);
  batch_.emplace(program, options.options, work);

  const std::string& chosen = options.options.entry_point;
  if (reflection.too_large || cpp_types.size() != reflection.types.size()) {
    Fail("reflection-limit", "the module's reflection passes the size limit");
  } else if (!chosen.empty()) {
    Arena arena;
    errors = Collect(arena, module.sources, [&](Diagnostics& diagnostics) {
      ProgramAccess::SelectEntryPoint(program, chosen, diagnostics);
    });
  }
  for (const EntryPointInfo& entry : reflection.entry_points) {
    if (!chosen.empty() && entry.name != chosen) continue;
    kernels.push_back({.info = &entry, .workgroup_size = entry.workgroup_size});
    for (const uint32_t index : entry.variables) {
      const VariableInfo& variable = reflection.variables[index];
      if (variable.binding || variable.kind == VariableInfo::Kind::kImmediate) {
        kernels.back().parameters.push_back(&variable);
      }
    }
  }
}

void HostModule::Compile(Kernel& kernel) {
  if (!ok()) return;
  Output output = batch_->Generate(kernel.info->name);
  if (!output.ok) {
    errors = std::move(output.diagnostics);
    return;
  }
  if (options.embed_code) {
    kernel.code_entry_point = std::move(output.entry_point);
    kernel.text = std::move(output.text);
    kernel.spirv = std::move(output.spirv);
  }
  // WGSL output leaves the sizes to whoever compiles it next.
  if (output.workgroup_size[0] != 0) kernel.workgroup_size = output.workgroup_size;
  kernel.workgroup_memory_size = output.workgroup_memory_size;
}

void HostModule::Fail(const char* code, std::string message) {
  errors.push_back({Severity::kError, code, std::move(message)});
}

HostCode HostModule::Finish(Code header, Code source) {
  if (header.full() || source.full()) {
    Fail("output-size", "the generated code passes the output size limit");
  }
  if (!ok()) return {.diagnostics = std::move(errors)};
  return {.ok = true, .header = header.Take(), .source = source.Take()};
}

}  // namespace umber::host
