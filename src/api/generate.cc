// SPDX-License-Identifier: Apache-2.0

#include "umber/generate.h"

#include <algorithm>

#include "src/api/compilation.h"
#include "src/api/wgsl.h"
#include "src/base/diagnostics.h"
#include "src/transform/lower.h"

namespace umber {
namespace {

// Null for a writer that is built out.
const writer::Backend* BackendOf(Target target) {
  switch (target) {
#ifndef UMBER_NO_SPIRV
    case Target::kSpirv: return &writer::kSpirv;
#endif
#ifndef UMBER_NO_MSL
    case Target::kMsl: return &writer::kMsl;
#endif
#ifndef UMBER_NO_HLSL
    case Target::kHlsl:
    case Target::kHlslFxc: return &writer::kHlsl;
#endif
#ifndef UMBER_NO_GLSL
    case Target::kGlsl: return &writer::kGlsl;
#endif
    default: return nullptr;
  }
}

void DescribeInterface(const transform::Lowered& lowered, Output& output) {
  output.stage = lowered.stage;
  output.workgroup_size = lowered.workgroup_size;
  output.subgroup_size = lowered.subgroup_size;
  output.workgroup_memory_size = lowered.workgroup_memory_size;
  output.immediate_size = lowered.immediate_size;
  output.hidden_values.assign(lowered.hidden_values.begin(), lowered.hidden_values.end());
  output.slots.reserve(lowered.resources.size());
  for (const transform::Resource& resource : lowered.resources) {
    output.slots.push_back(
        {resource.kind, resource.source, resource.sampler, resource.variable->binding, {}});
  }
  for (const ast::Variable* variable : lowered.variables) {
    if (variable->io == nullptr) continue;
    output.uses_invariant |= variable->io->invariant;
    output.uses_vertex_index |= variable->io->builtin == ast::BuiltinValue::kVertexIndex;
    output.uses_instance_index |= variable->io->builtin == ast::BuiltinValue::kInstanceIndex;
  }
}

void CheckStepName(std::string_view name, transform::Order order, Diagnostics& diagnostics) {
  if (std::ranges::count(order, name, &transform::Step::name) != 0) return;
  const auto names = [&](Formatter& out) {
    for (const transform::Step& step : order) out << (&step == &order[0] ? "" : ", ") << step.name;
  };
  diagnostics.Error(kNowhere, "invalid-option", "the target has no transform named '{}'", name)
      .Note(kNowhere, "its transforms are {}", names);
}

void LowerAndWrite(Compilation& job, Diagnostics& diagnostics, Output& output) {
  const Options& options = job.options;
  const writer::Backend* backend = BackendOf(options.target);
  if (backend == nullptr) {
    diagnostics.Error(kNowhere, "invalid-option",
                      options.target == Target::kWgsl
                          ? "WGSL output is not lowered; choose another target"
                          : "this build of Umber has no writer for the target");
    return;
  }
  const transform::Capabilities capabilities = backend->capabilities(options, diagnostics);
  const ast::Function* entry_point =
      ProgramAccess::SelectEntryPoint(job.program, options.entry_point, diagnostics);
  if (!job.stop_after.empty()) CheckStepName(job.stop_after, backend->order, diagnostics);
  if (diagnostics.has_errors()) return;

  transform::Lowered* lowered =
      transform::Lower(ProgramAccess::ModuleOf(job.program), *entry_point, options, capabilities,
                       backend->order, job.arena, diagnostics, job.stop_after);
  if (lowered == nullptr) return;
  if (job.revise) (*job.revise)(*lowered, capabilities);
  job.lowered = lowered;
  DescribeInterface(*job.lowered, output);
  const auto write = job.write != nullptr ? job.write : backend->write;
  write({*job.lowered, options, job.arena, diagnostics, output});
}

}  // namespace

Output Compilation::Run() {
  const ast::Module& module = ProgramAccess::ModuleOf(program);
  Diagnostics diagnostics;
  Output output;
  failure = arena.Run([&] {
    if (options.target != Target::kWgsl || write != nullptr) {
      return LowerAndWrite(*this, diagnostics, output);
    }
    const bool whole_module = options.entry_point.empty() && options.entry_point_name.empty();
    const ast::Function* entry_point =
        whole_module ? nullptr
                     : ProgramAccess::SelectEntryPoint(program, options.entry_point, diagnostics);
    PrintWgsl(module, entry_point, options, arena, diagnostics, output);
  });
  diagnostics.AddFailure(failure, arena);
  if (diagnostics.has_errors()) output = {};
  output.ok = !diagnostics.has_errors();
  output.diagnostics = diagnostics.Finish(module.sources);
  return output;
}

Output Generate(const Program& program, const Options& options) {
  return FromValidProgram<Output>(program, [&] { return Compilation(program, options).Run(); });
}

}  // namespace umber
