// SPDX-License-Identifier: Apache-2.0

#include "src/host/host_module.h"

#include <utility>

#include "src/base/out_of_memory.h"
#include "src/host/compiler.h"
#include "src/host/structs.h"
#include "src/reflect/reflect.h"

namespace umber::host {

HostModule::HostModule(const Program& source, const HostOptions& host_options)
    : program(source),
      options(host_options),
      reflection(reflect::ReflectProgram(source)),
      space(AsciiName(host_options.name) + "_wgsl"),
      cpp_types(NameCppTypes(reflection, space)) {
  const std::string& chosen = options.options.entry_point;
  if (!program.ok()) {
    errors.assign(program.diagnostics().begin(), program.diagnostics().end());
  } else if (reflection.too_large || cpp_types.size() != reflection.types.size()) {
    Fail("reflection-limit", "the module's reflection passes the size limit");
  } else if (!chosen.empty() && reflection.FindEntryPoint(chosen) == nullptr) {
    Fail("unknown-entry-point", "the module has no entry point named '" + chosen + "'");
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
  Options pipeline = options.options;
  pipeline.entry_point = kernel.info->name;
  // A kernel is begun only while some work is left, so the last one may pass the limit.
  if (const uint64_t limit = std::max(pipeline.memory_budget, kDefaultMemoryBudget);
      work_ > limit) {
    return Fail("analysis-limit", Fill("compiling all the entry points passes the work limit of {} "
                                       "MiB; choose one, or raise the memory budget",
                                       {std::to_string(limit >> 20)}));
  }
  Output output = GenerateAndCount(program, pipeline, work_);
  PassOnOutOfMemory(output.ok, output.diagnostics);
  if (!output.ok) {
    errors = std::move(output.diagnostics);
    return;
  }
  output_bytes_ += output.text.size() + sizeof(uint32_t) * output.spirv.size();
  if (output_bytes_ > limits::kOutputBytes) {
    return Fail("output-size", "the code of all the entry points passes the output size limit");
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
