// SPDX-License-Identifier: Apache-2.0

#include "src/host/host_module.h"

#include <map>
#include <utility>

#include "src/api/program_data.h"
#include "src/base/out_of_memory.h"
#include "src/reflect/reflect.h"

namespace umber::host {
namespace {

// A key is a name or an id, and the last value for an override holds. `Generate` checks the keys.
std::vector<std::optional<double>> ValuesByOverride(const Reflection& reflection,
                                                    const std::vector<OverrideValue>& given) {
  std::map<std::string, size_t> last;  // Counts from 1.
  for (size_t i = 0; i < given.size(); ++i) {
    const std::string& key = given[i].key;
    if (key.empty()) continue;
    // An id may be written with leading zeros.
    last[key.substr(std::min(key.find_first_not_of('0'), key.size() - 1))] = i + 1;
  }
  std::vector<std::optional<double>> values;
  for (const OverrideInfo& info : reflection.overrides) {
    const size_t place = std::max(last[info.name], last[std::to_string(info.id)]);
    values.push_back(place != 0 ? std::optional(given[place - 1].value) : std::nullopt);
  }
  return values;
}

bool IsNativeOnly(const VariableInfo& variable) {
  return variable.binding_array_size || variable.access == VariableInfo::Access::kAtomic ||
         variable.kind == VariableInfo::Kind::kAccelerationStructure ||
         variable.texel_format == "r64uint";
}

}  // namespace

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
  cpp_types = NameCppTypes(reflection, space, options.shared_structs);
  override_values = ValuesByOverride(reflection, options.options.overrides);
  batch_.emplace(program, options.options, work);

  const std::string& chosen = options.options.entry_point;
  if (reflection.too_large || cpp_types.names.size() != reflection.types.size()) {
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
      if (ok() && IsNativeOnly(variable)) {
        Fail("host-parameter", "host code cannot pass '" + variable.name + "', which WebGPU lacks");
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
  // WGSL output leaves the sizes to whoever compiles it next.
  if (output.workgroup_size[0] != 0) kernel.workgroup_size = output.workgroup_size;
  kernel.workgroup_memory_size = output.workgroup_memory_size;
  if (options.embed_code) kernel.code = std::move(output);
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
